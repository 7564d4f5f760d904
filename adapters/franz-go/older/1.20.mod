module testlab/franz-go

go 1.24.0

require (
	github.com/twmb/franz-go v1.20.1
	github.com/twmb/franz-go/pkg/kadm v1.17.1
	github.com/twmb/franz-go/pkg/kmsg v1.12.0
)

require (
	github.com/klauspost/compress v1.18.1 // indirect
	github.com/pierrec/lz4/v4 v4.1.22 // indirect
	golang.org/x/crypto v0.43.0 // indirect
)

// Testlab puts its own copy of the kit here when it builds the adapter.
require testlab/adapter v0.0.0

replace testlab/adapter => ../../kits/go
