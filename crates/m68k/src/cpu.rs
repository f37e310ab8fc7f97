//! The registers, the prefetch queue, and the step from one instruction to the next.

use crate::Bus;
use crate::alu::Flags;

use crate::exception::vector;
use crate::table::handler;

pub(crate) const ADDRESS_MASK: u32 = 0x00FF_FFFF;
/// Where `a0` and the active stack pointer are in [`Cpu::registers`].
pub(crate) const A0: usize = 8;
pub(crate) const SP: usize = 15;

const TRACE_BIT: u16 = 0x8000;
const SUPERVISOR_BIT: u16 = 0x2000;
const NON_MASKABLE: u8 = 7;

/// What [`Cpu::prepare`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The instruction at [`Cpu::pc`] is ready to run. No time has passed.
    Instruction,
    /// An interrupt or a trace was taken instead. Time has passed, so prepare again.
    Exception,
    /// The CPU is stopped or halted. No time has passed: the owner moves the clock on.
    Asleep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Activity {
    #[default]
    Running,
    /// By `STOP`, until an interrupt.
    Stopped,
    /// By an address error inside another one, until a reset.
    Halted,
}

/// The whole state of a 68000. A new one needs a [`reset`](Cpu::reset).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cpu {
    /// `d0` to `d7`, then `a0` to `a7`.
    pub(crate) registers: [u32; 16],
    /// The stack pointer of the mode that the CPU is not in.
    pub(crate) other_sp: u32,
    /// The address that `lookahead` came from.
    pub(crate) fetched_at: u32,
    /// The head of the prefetch queue: an instruction's first word, until its last fetch.
    pub(crate) opcode: u16,
    pub(crate) lookahead: u16,
    pub(crate) flags: Flags,
    pub(crate) interrupt_mask: u8,
    pub(crate) supervisor: bool,
    pub(crate) tracing: bool,
    /// The last instruction began with tracing on.
    pub(crate) trace_due: bool,
    /// Level 7 interrupts on its rising edge only.
    non_maskable_seen: bool,
    pub(crate) activity: Activity,
    /// The lowest interrupt level at which `prepare` has work, so that it is one comparison.
    attention_level: u8,
}

impl Cpu {
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads the stack pointer and the program counter from the vectors, in 40 cycles.
    pub fn reset<B: Bus>(&mut self, bus: &mut B) {
        self.activity = Activity::Running;
        self.trace_due = false;
        self.set_sr(0x2700 | self.flags.bits());
        bus.idle(14);
        self.registers[SP] = Self::read_vector(bus, vector::RESET_STACK);
        let start = Self::read_vector(bus, vector::RESET);
        self.enter_handler_or_halt(bus, start);
    }

    /// Takes a trace or an interrupt if one is due. After [`Next::Instruction`], calling it again
    /// changes nothing while the interrupt level stays the same.
    #[inline(always)]
    pub fn prepare<B: Bus>(&mut self, bus: &mut B) -> Next {
        if bus.interrupt_level() < self.attention_level {
            Next::Instruction
        } else {
            self.attend(bus)
        }
    }

    /// Runs the instruction at [`pc`](Cpu::pc), with any exception that it raises.
    #[inline(always)]
    pub fn execute<B: Bus>(&mut self, bus: &mut B) {
        self.trace_due = self.tracing;
        let opcode = self.opcode;
        // An aborted instruction has already entered its exception.
        let _ = handler::<B>(opcode)(self, bus, opcode);
    }

    /// [`prepare`](Cpu::prepare), then [`execute`](Cpu::execute) if an instruction is ready.
    #[inline(always)]
    pub fn step<B: Bus>(&mut self, bus: &mut B) -> Next {
        let next = self.prepare(bus);
        if next == Next::Instruction {
            self.execute(bus);
        }
        next
    }

    #[cold]
    #[inline(never)]
    fn attend<B: Bus>(&mut self, bus: &mut B) -> Next {
        let level = bus.interrupt_level();
        self.non_maskable_seen &= level == NON_MASKABLE;
        let rising_edge = level == NON_MASKABLE && !self.non_maskable_seen;
        let next = if self.activity == Activity::Halted {
            Next::Asleep
        } else if self.trace_due {
            self.take_trace(bus);
            Next::Exception
        } else if level > self.interrupt_mask || rising_edge {
            self.non_maskable_seen = level == NON_MASKABLE;
            self.take_interrupt(bus, level);
            Next::Exception
        } else if self.activity == Activity::Stopped {
            Next::Asleep
        } else {
            Next::Instruction
        };
        self.update_attention();
        next
    }

    #[inline]
    pub(crate) fn update_attention(&mut self) {
        let unusual = self.tracing
            || self.trace_due
            || self.non_maskable_seen
            || self.activity != Activity::Running;
        self.attention_level = if unusual {
            0
        } else {
            (self.interrupt_mask + 1).min(NON_MASKABLE)
        };
    }

    /// The address of the next instruction, in the 24 bits that reach the bus.
    #[inline(always)]
    pub fn pc(&self) -> u32 {
        self.full_pc() & ADDRESS_MASK
    }

    /// The program counter in all its 32 bits.
    #[inline(always)]
    pub fn full_pc(&self) -> u32 {
        self.fetched_at.wrapping_sub(2)
    }

    /// Continues at `address`, in no time. `prefetch` is the two words that are there.
    #[inline]
    pub fn jump(&mut self, address: u32, prefetch: [u16; 2]) {
        self.fetched_at = (address & !1).wrapping_add(2);
        [self.opcode, self.lookahead] = prefetch;
        self.activity = Activity::Running;
        self.update_attention();
    }

    /// The two words at [`pc`](Cpu::pc), as they were when the CPU fetched them.
    #[inline(always)]
    pub fn prefetch(&self) -> [u16; 2] {
        [self.opcode, self.lookahead]
    }

    #[inline]
    pub fn data_register(&self, n: usize) -> u32 {
        self.registers[n & 7]
    }

    pub fn set_data_register(&mut self, n: usize, value: u32) {
        self.registers[n & 7] = value;
    }

    /// `a7` is the active stack pointer.
    #[inline]
    pub fn address_register(&self, n: usize) -> u32 {
        self.registers[A0 + (n & 7)]
    }

    pub fn set_address_register(&mut self, n: usize, value: u32) {
        self.registers[A0 + (n & 7)] = value;
    }

    /// `d0` to `d7`, then `a0` to `a7`.
    #[inline]
    pub fn registers_mut(&mut self) -> &mut [u32; 16] {
        &mut self.registers
    }

    /// The user's stack pointer in supervisor mode, and the supervisor's in user mode.
    pub fn inactive_stack_pointer(&self) -> u32 {
        self.other_sp
    }

    pub fn set_inactive_stack_pointer(&mut self, value: u32) {
        self.other_sp = value;
    }

    #[inline]
    pub fn interrupt_mask(&self) -> u8 {
        self.interrupt_mask
    }

    #[inline]
    pub fn is_tracing(&self) -> bool {
        self.tracing
    }

    #[inline]
    pub fn set_condition_codes(&mut self, value: u8) {
        self.flags = Flags::from_bits(value.into());
    }

    #[inline]
    pub fn sr(&self) -> u16 {
        (u16::from(self.tracing) * TRACE_BIT)
            | (u16::from(self.supervisor) * SUPERVISOR_BIT)
            | u16::from(self.interrupt_mask) << 8
            | self.flags.bits()
    }

    /// Sets the status register, which swaps the stack pointers if the mode changes.
    pub fn set_sr(&mut self, value: u16) {
        let supervisor = value & SUPERVISOR_BIT != 0;
        if supervisor != self.supervisor {
            core::mem::swap(&mut self.registers[SP], &mut self.other_sp);
        }
        self.supervisor = supervisor;
        self.tracing = value & TRACE_BIT != 0;
        self.interrupt_mask = (value >> 8) as u8 & 7;
        self.flags = Flags::from_bits(value);
        self.update_attention();
    }

    /// Waiting in `STOP` for an interrupt.
    pub fn is_stopped(&self) -> bool {
        self.activity == Activity::Stopped
    }

    /// Dead after a double fault, until a reset.
    pub fn is_halted(&self) -> bool {
        self.activity == Activity::Halted
    }

    /// Takes the next word from the prefetch queue, and refills the queue.
    #[inline(always)]
    pub(crate) fn next_word<B: Bus>(&mut self, bus: &mut B) -> u16 {
        let word = self.lookahead;
        self.fetched_at = self.fetched_at.wrapping_add(2);
        self.lookahead = bus.fetch(self.fetched_at & ADDRESS_MASK);
        word
    }

    #[inline(always)]
    pub(crate) fn next_long<B: Bus>(&mut self, bus: &mut B) -> u32 {
        let high = self.next_word(bus);
        u32::from(high) << 16 | u32::from(self.next_word(bus))
    }

    /// Takes the next word without a refill, as instructions do that are about to jump.
    #[inline(always)]
    pub(crate) fn last_word(&mut self) -> u16 {
        self.fetched_at = self.fetched_at.wrapping_add(2);
        self.lookahead
    }

    /// An instruction's last fetch, which brings the next one to the head of the queue.
    #[inline(always)]
    pub(crate) fn advance<B: Bus>(&mut self, bus: &mut B) {
        self.opcode = self.next_word(bus);
    }

    /// The first of the two fetches that fill the queue from an even `address`.
    #[inline(always)]
    pub(crate) fn restart_queue<B: Bus>(&mut self, bus: &mut B, address: u32) {
        self.fetched_at = address;
        self.lookahead = bus.fetch(address & ADDRESS_MASK);
    }
}
