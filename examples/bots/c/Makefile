# Needs clang and lld. Each ant gets one page of 64 KiB, of which the stack takes a quarter.
CLANG ?= clang
FLAGS = --target=wasm32 -O2 -Wall -Wextra -ffreestanding -nostdlib -mbulk-memory -mmutable-globals
LINKING = -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=16384,--max-memory=65536,--export=__stack_pointer

bot.wasm: bot.c myrmex.h Makefile
	$(CLANG) $(FLAGS) $(CFLAGS) $(LINKING) -o $@ bot.c
