module testlab/adapter

go 1.21
