//go:build !before1.60.2

package main

import "github.com/IBM/sarama"

func init() {
	strategies["cooperative"] = sarama.NewBalanceStrategyCooperativeSticky
}
