package adapter

import (
	"encoding/json"
	"strings"
	"time"
	"unicode/utf8"
)

// Bytes keeps null, empty and binary apart.
type Bytes []byte

type binary struct {
	Base64 []byte `json:"base64"`
}

func (b Bytes) MarshalJSON() ([]byte, error) {
	switch {
	case b == nil:
		return []byte("null"), nil
	case utf8.Valid(b):
		return json.Marshal(string(b))
	}
	return json.Marshal(binary{b})
}

func (b *Bytes) UnmarshalJSON(data []byte) error {
	var text string
	var encoded binary
	if data[0] == '"' {
		err := json.Unmarshal(data, &text)
		*b = Bytes(text)
		return err
	}
	err := json.Unmarshal(data, &encoded)
	*b = encoded.Base64
	return err
}

// A List is written as an empty one even if it is nil.
type List[T any] []T

func (l List[T]) MarshalJSON() ([]byte, error) { return json.Marshal(append([]T{}, l...)) }

// A Word is a string or a number, as it is written.
type Word string

func (w *Word) UnmarshalJSON(data []byte) error {
	*w = Word(strings.Trim(string(data), `"`))
	return nil
}

type Milliseconds int32

func (m Milliseconds) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// SetIn sets a client's option, unless the command leaves it at its default.
func (m *Milliseconds) SetIn(option *time.Duration) {
	if m != nil {
		*option = m.Duration()
	}
}

// Pointer is for the fields that may be null.
func Pointer[T any](value T) *T { return &value }

// Pointers gives settings in the form that has room for null.
func Pointers(settings map[string]string) map[string]*string {
	pointers := map[string]*string{}
	for name, value := range settings {
		pointers[name] = Pointer(value)
	}
	return pointers
}

// ByTopic groups partitions under their topic, as many clients expect.
func ByTopic[P int | int32](places []Place) map[string][]P {
	topics := map[string][]P{}
	for _, place := range places {
		topics[place.Topic] = append(topics[place.Topic], P(place.Partition))
	}
	return topics
}

// PlacesOf undoes ByTopic.
func PlacesOf[P int | int32](topics map[string][]P) []Place {
	var places []Place
	for topic, partitions := range topics {
		for _, partition := range partitions {
			places = append(places, Place{topic, int32(partition)})
		}
	}
	return places
}

// Put sets a value in the map of maps in which many clients take partitions.
func Put[V any](topics map[string]map[int32]V, topic string, partition int32, value V) {
	if topics[topic] == nil {
		topics[topic] = map[int32]V{}
	}
	topics[topic][partition] = value
}
