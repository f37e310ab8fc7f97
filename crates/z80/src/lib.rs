//! An NMOS Zilog Z80, exact to the machine cycle, with its undocumented opcodes and flags.
//!
//! The [`Bus`] keeps the time, so a machine runs `while bus.now < deadline { cpu.step(&mut bus) }`.

#![no_std]
#![forbid(unsafe_code)]

mod alu;
mod bits;
mod block;
mod cycles;
mod execute;
mod extended;
mod registers;
#[cfg(test)]
mod tests;

pub use registers::Registers;

use registers::{A, F, HL, PARITY};

/// What the Z80 is wired to. Each transfer is made at the end of its machine cycle, just after the
/// [`tick`](Bus::tick) that counts that cycle.
pub trait Bus {
    /// Lets T-states pass.
    fn tick(&mut self, t_states: u32);

    fn read(&mut self, address: u16) -> u8;

    fn write(&mut self, address: u16, value: u8);

    fn input(&mut self, _port: u16) -> u8 {
        0xFF
    }

    fn output(&mut self, _port: u16, _value: u8) {}

    /// Whether INT is asserted. Asked between instructions, and only when it could be taken.
    fn interrupt_requested(&mut self) -> bool {
        false
    }

    /// The byte on the data bus while an interrupt is acknowledged.
    fn interrupt_vector(&mut self) -> u8 {
        0xFF
    }

    /// A shortcut. Unless interrupted, the CPU will now run the instruction at `address` (a halt, or
    /// a `djnz` to itself) `at_most` more times, taking `t_states` each time. The bus may let the
    /// time for some of them pass, and says for how many. It must not if reading the instruction has
    /// side effects.
    fn skip_repeats(&mut self, _address: u16, _t_states: u32, _at_most: u32) -> u32 {
        0
    }

    /// The instruction at `pc` had a DD or FD prefix, and the next is at `next_pc`.
    fn after_indexed(&mut self, _pc: u16, _next_pc: u16) {}

    /// Whether [`Z80::run`] may begin another instruction.
    fn goes_on(&mut self) -> bool {
        false
    }
}

/// What the last step leaves over for the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Carried {
    Nothing,
    /// `ei` lets one more instruction run before an interrupt.
    InterruptDelay,
    /// An interrupt straight after `ld a,i` or `ld a,r` clears the parity flag.
    ParityFromIff,
    /// A prefix that followed another. A step ends there, so that memory full of them cannot hang it.
    Prefix(u8),
    Halt,
}

/// All of the CPU but for the refresh counter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State {
    pc: u16,
    /// Indexed by the constants in `registers`.
    bytes: [u8; 16],
    /// The alternate set, in the same order.
    shadow: [u8; 8],
    sp: u16,
    /// The internal address latch, which shows in the flags of `bit n,(hl)`.
    wz: u16,
    /// The flags if the last instruction computed them, else 0. It shows in those of `scf` and `ccf`.
    q: u8,
    i: u8,
    refresh_top_bit: u8,
    interrupt_mode: u8,
    iff1: bool,
    iff2: bool,
    carried: Carried,
    /// Counts the instructions that touch R, so that a loop with one never seems to come round.
    refresh_uses: u32,
}

/// The CPU: plain data, so a snapshot is a clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Z80 {
    state: State,
    /// R's low seven bits, and an eighth that means nothing.
    refresh: u8,
}

struct Opcode<const ROW: u8, const COLUMN: u8>;

impl<const ROW: u8, const COLUMN: u8> Opcode<ROW, COLUMN> {
    const VALUE: u8 = 8 * ROW + COLUMN;
}

impl Default for Z80 {
    fn default() -> Self {
        Self::new()
    }
}

impl Z80 {
    /// The state at power-on.
    pub fn new() -> Self {
        let mut bytes = [0; 16];
        bytes[A] = 0xFF;
        bytes[F] = 0xFF;
        let state = State {
            pc: 0,
            bytes,
            shadow: [0; 8],
            sp: 0xFFFF,
            wz: 0,
            q: 0,
            i: 0,
            refresh_top_bit: 0,
            interrupt_mode: 0,
            iff1: false,
            iff2: false,
            carried: Carried::Nothing,
            refresh_uses: 0,
        };
        Self { state, refresh: 0 }
    }

    /// The RESET line, which leaves the general registers as they are.
    pub fn reset(&mut self) {
        self.refresh = 0;
        self.state = State {
            bytes: self.state.bytes,
            shadow: self.state.shadow,
            sp: self.state.sp,
            refresh_uses: self.state.refresh_uses.wrapping_add(1),
            ..Self::new().state
        };
    }

    #[inline]
    pub fn pc(&self) -> u16 {
        self.state.pc
    }

    #[inline]
    pub fn is_halted(&self) -> bool {
        self.state.carried == Carried::Halt
    }

    #[inline]
    pub fn interrupts_enabled(&self) -> bool {
        self.state.iff1
    }

    /// Whether the CPU is as it was at `earlier`, R aside, and has not used R since. If the bus is
    /// as it was too, then the CPU is in a loop that it will go on repeating.
    #[inline]
    pub fn has_come_round_to(&self, earlier: &Self) -> bool {
        self.state == earlier.state
    }

    /// Leaves the CPU as `laps` more laps of the loop since `earlier` would.
    #[inline]
    pub fn skip_laps(&mut self, earlier: &Self, laps: u64) {
        debug_assert!(self.has_come_round_to(earlier));
        let per_lap = self.refresh.wrapping_sub(earlier.refresh);
        self.count_refreshes(per_lap.wrapping_mul(laps as u8));
    }

    /// Runs one instruction, or takes an interrupt, or idles for one cycle of a halt.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        if self.state.carried != Carried::Nothing && self.settle_carried(bus) {
            return;
        }
        self.fetch_and_execute(bus);
    }

    /// Takes a step, and more while the bus [goes on](Bus::goes_on) and nothing unusual comes up.
    /// The bus must not request an interrupt meanwhile. Returns where the last step began.
    #[inline(always)]
    pub fn run(&mut self, bus: &mut impl Bus) -> u16 {
        let mut pc = self.state.pc;
        if self.state.carried != Carried::Nothing {
            self.step_apart(bus);
            return pc;
        }
        // Each opcode gets its own code, with its fields worked out as that is compiled.
        macro_rules! by_opcode {
            ($opcode:ident, $($row:literal)*) => { by_opcode!(@each $opcode, $($row 0 $row 1 $row 2 $row 3 $row 4 $row 5 $row 6 $row 7)*) };
            (@each $opcode:ident, $($row:literal $column:literal)*) => {
                match $opcode {
                    $(Opcode::<$row, $column>::VALUE => {
                        let opcode = Opcode::<$row, $column>::VALUE;
                        self.execute::<false>(bus, opcode, HL);
                        let may_carry = matches!(opcode, 0x76 | 0xDD | 0xED | 0xFB | 0xFD);
                        if may_carry && self.state.carried != Carried::Nothing {
                            return pc;
                        }
                    })*
                }
            };
        }
        loop {
            let opcode = self.fetch_opcode(bus);
            by_opcode!(opcode, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
            if !bus.goes_on() {
                return pc;
            }
            pc = self.state.pc;
        }
    }

    /// [`step`](Self::step), for where it is seldom needed.
    #[inline(never)]
    pub fn step_apart(&mut self, bus: &mut impl Bus) {
        self.step(bus);
    }

    #[inline(always)]
    fn fetch_and_execute(&mut self, bus: &mut impl Bus) {
        if self.state.carried != Carried::Nothing {
            self.state.carried = Carried::Nothing;
        } else if self.state.iff1 && bus.interrupt_requested() {
            return self.interrupt(bus);
        }
        let opcode = self.fetch_opcode(bus);
        self.execute::<false>(bus, opcode, HL);
    }

    /// Returns whether that took up the step. If not, no interrupt may come before the instruction.
    #[inline(never)]
    fn settle_carried(&mut self, bus: &mut impl Bus) -> bool {
        match self.state.carried {
            Carried::Nothing | Carried::InterruptDelay => return false,
            Carried::Prefix(prefix) => {
                self.state.carried = Carried::Nothing;
                self.execute_indexed(bus, prefix);
            }
            carried if self.state.iff1 && bus.interrupt_requested() => {
                if carried == Carried::ParityFromIff {
                    self.state.bytes[F] &= !PARITY;
                }
                self.interrupt(bus);
            }
            Carried::ParityFromIff => return false,
            Carried::Halt => {
                self.fetch_and_discard(bus);
                let skipped = bus.skip_repeats(self.state.pc, 4, u32::MAX / 4);
                self.count_refreshes(skipped as u8);
            }
        }
        true
    }

    /// Takes a non-maskable interrupt, between two steps.
    pub fn non_maskable_interrupt(&mut self, bus: &mut impl Bus) {
        self.state.carried = Carried::Nothing;
        self.state.iff1 = false;
        self.state.q = 0;
        self.fetch_and_discard(bus);
        self.call(bus, 0x66);
    }

    #[inline(never)]
    fn interrupt(&mut self, bus: &mut impl Bus) {
        self.state.carried = Carried::Nothing;
        self.state.iff1 = false;
        self.state.iff2 = false;
        self.state.q = 0;
        self.count_refreshes(1);
        bus.tick(6);
        let vector = bus.interrupt_vector();
        match self.state.interrupt_mode {
            // Mode 0 runs the byte as an instruction. Only `rst` is emulated: no console gives another.
            0 => self.call(bus, u16::from(vector & 0x38)),
            1 => self.call(bus, 0x38),
            _ => {
                self.push(bus, self.state.pc);
                let target = self.read_word(bus, u16::from_be_bytes([self.state.i, vector]));
                self.jump(target);
            }
        }
    }
}
