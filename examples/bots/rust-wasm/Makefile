# Needs `rustup target add wasm32-unknown-unknown`. Each ant gets one page of 64 KiB, of which the stack takes a quarter.
RUSTC ?= rustc
FLAGS = --edition 2021 --target wasm32-unknown-unknown --crate-type cdylib -C opt-level=2 -C lto -C strip=debuginfo
LINKING = -C link-args='-z stack-size=16384 --max-memory=65536 --export=__stack_pointer'

bot.wasm: bot.rs myrmex.rs Makefile
	$(RUSTC) $(FLAGS) $(RUSTFLAGS) $(LINKING) -o $@ bot.rs
