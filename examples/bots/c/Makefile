# Needs lld, and a clang with the target wasm32, which Apple's lacks.
# Each ant gets one page of 64 KiB, of which the stack takes a quarter.
CLANG ?= clang
FLAGS = --target=wasm32 -O2 -Wall -Wextra -ffreestanding -mbulk-memory -mmutable-globals
LINKING = -Wl,--no-entry,--strip-debug,--stack-first,-z,stack-size=16384,--max-memory=65536,--export=__stack_pointer

# Linked in a step of its own, with no -O: clang would otherwise run any wasm-opt that it finds, which drops the
# names of functions. The game needs them to say where an ant has trapped.
bot.wasm: bot.o
	$(CLANG) --target=wasm32 -nostdlib $(LINKING) -o $@ bot.o

bot.o: bot.c myrmex.h Makefile
	$(CLANG) $(FLAGS) $(CFLAGS) -c -o $@ bot.c

.INTERMEDIATE: bot.o
