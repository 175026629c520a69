"""The two ways to run the encoder's transformer: any model in torch, or a BERT in 8-bit integers on a CPU."""
