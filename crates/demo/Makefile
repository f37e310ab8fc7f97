# Builds the images in images/, which are committed. `make check` fails if they are out of date.
# Needs Rust and Debian 12's gcc-m68k-linux-gnu; another compiler's output works, but differs.

CROSS := m68k-linux-gnu-
BUILD := ../../target/demo

# That compiler's libgcc uses 68020 instructions, so none is linked: code that needs it fails to link.
CFLAGS := -m68000 -mstrict-align -fshort-enums -std=gnu11 -O2 -ffreestanding -fomit-frame-pointer -fno-strict-aliasing \
	-fwrapv -fno-store-merging -fno-tree-loop-distribute-patterns -Wall -Wextra -Werror \
	-Icartridge -I$(BUILD)

SOURCES := $(sort $(wildcard cartridge/*.[cS] cartridge/*/*.[cS]))
HEADERS := $(wildcard cartridge/*.h cartridge/*/*.h)
OBJECTS := $(patsubst cartridge/%,$(BUILD)/%.o,$(basename $(SOURCES))) $(BUILD)/content.o

.DEFAULT_GOAL := images
include disc/disc.mk
IMAGES := cartridge.bin cartridge.toml rebuilt.bin rebuilt.sym $(DISC_IMAGES)
PROFILE_SYMBOLS := ../profile/data/demo/symbols.toml

.PHONY: images check
.DELETE_ON_ERROR:

images: $(IMAGES:%=$(BUILD)/%) $(DISC)/symbols.toml
	for image in $(IMAGES); do cp $(BUILD)/$$image images/$$image || exit 1; done
	cp $(BUILD)/cartridge.toml $(PROFILE_SYMBOLS)
	cp $(DISC)/symbols.toml $(DISC_SYMBOLS)

check: $(IMAGES:%=$(BUILD)/%) $(DISC)/symbols.toml
	for image in $(IMAGES); do cmp $(BUILD)/$$image images/$$image || exit 1; done
	cmp $(BUILD)/cartridge.toml $(PROFILE_SYMBOLS)
	cmp $(DISC)/symbols.toml $(DISC_SYMBOLS)

$(BUILD)/generate: $(wildcard generator/*.rs generator/*/*.rs)
	@mkdir -p $(@D)
	rustc --edition 2024 -C opt-level=1 generator/main.rs -o $@

$(BUILD)/content.s $(BUILD)/content.h &: $(BUILD)/generate
	$< content $(BUILD)

$(BUILD)/content.o: $(BUILD)/content.s
	$(CROSS)as -m68000 $< -o $@

$(BUILD)/%.o: cartridge/%.c $(HEADERS) $(BUILD)/content.h Makefile
	@mkdir -p $(@D)
	$(CROSS)gcc $(CFLAGS) -c $< -o $@

$(BUILD)/%.o: cartridge/%.S $(HEADERS) $(BUILD)/content.h Makefile
	@mkdir -p $(@D)
	$(CROSS)gcc $(CFLAGS) -c $< -o $@

$(BUILD)/cartridge.elf: cartridge/cartridge.ld $(OBJECTS)
	$(CROSS)ld -z noexecstack --no-warn-rwx-segments -T $^ -o $@

# For the tests of rebuilt hacks: the same game with its code in another order, and its RAM moved up by $20.
$(BUILD)/rebuilt.elf: cartridge/cartridge.ld $(OBJECTS)
	sed 's/\*(.text\*)/. += 0x46; *squirt.o(.text*) *loop.o(.text*) &/; s/0xFFFF8000/0xFFFF8020/' $< > $(BUILD)/rebuilt.ld
	$(CROSS)ld -z noexecstack --no-warn-rwx-segments -T $(BUILD)/rebuilt.ld $(OBJECTS) -o $@

$(BUILD)/rebuilt.sym: $(BUILD)/rebuilt.elf
	LC_ALL=C $(CROSS)nm $< > $@

$(BUILD)/cartridge.bin $(BUILD)/rebuilt.bin: %.bin: %.elf $(BUILD)/generate
	$(CROSS)objcopy -O binary -j .rom $< $@
	$(BUILD)/generate checksum $@

$(BUILD)/cartridge.toml: $(BUILD)/cartridge.elf $(BUILD)/generate
	LC_ALL=C $(CROSS)nm --extern-only $< > $(BUILD)/cartridge.nm
	$(BUILD)/generate symbols $(BUILD)/cartridge.nm > $@
