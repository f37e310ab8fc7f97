//! A Mega Drive.
//!
//! ```
//! # use lockstep_machine::*;
//! # let rom = [0, 0, 0, 0, 0, 0, 0, 8, 0x60, 0xFE];
//! let mut machine = Machine::new(Cartridge::new(rom), Config::default());
//! while machine.frame() < 60 {
//!     match machine.run() {
//!         Stop::Frame => machine.set_pad(0, Buttons::RIGHT | Buttons::A),
//!         Stop::Stalled(stall) => panic!("{stall}"),
//!         Stop::Poll | Stop::Address(_) => {}
//!     }
//! }
//! ```
//!
//! Nothing that an owner does to watch a run (stops, logs, picture, sound) changes it.

mod board;
mod bus;
mod cartridge;
mod clock;
mod config;
mod hooks;
mod io;
mod scheduler;
mod sega_cd;
mod stop;

pub use cartridge::Cartridge;
pub use config::{Config, Region};
pub use io::{Buttons, PadKind};
pub use lockstep_recompiler::Access;
pub use lockstep_segacd as segacd;
pub use lockstep_sound::SAMPLE_RATE;
pub use lockstep_vdp::{Picture, Standard, Vdp};
pub use stop::{Stall, Stop};

use lockstep_m68k::Cpu;
use lockstep_sound::Mixer;

use board::Board;
use bus::{ADDRESS_MASK, Bus};
use scheduler::WaitLoop;

#[derive(Clone)]
pub struct Machine {
    cpu: Cpu,
    bus: Box<Bus>,
    wait_loop: Box<WaitLoop>,
}

/// A machine's state, without its ROM, hooks, picture or sound output.
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot {
    cpu: Cpu,
    board: Box<Board>,
}

impl Snapshot {
    /// How much memory it takes, unless it has a Sega CD's too.
    pub fn bytes(&self) -> Option<usize> {
        let own = size_of::<Self>() + size_of::<Board>() + self.board.slot.save().len();
        self.board.sega_cd.is_none().then_some(own)
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Snapshot")
            .field("frame", &self.board.frame)
            .field("clock", &self.board.clock)
            .field("cpu", &self.cpu)
            .finish_non_exhaustive()
    }
}

impl Machine {
    /// A console just switched on, in frame 0.
    pub fn new(cartridge: Cartridge, config: Config) -> Self {
        let mut machine = Self {
            cpu: Cpu::new(),
            bus: Box::new(Bus::new(cartridge, config)),
            wait_loop: Box::default(),
        };
        machine.reset_processors();
        machine
    }

    /// Vertical blanks since the machine was made. Reset and Power do not restart the count.
    pub fn frame(&self) -> u64 {
        self.bus.board.frame
    }

    /// Master clock cycles since the power came on.
    pub fn cycles(&self) -> u64 {
        self.bus.board.clock.now
    }

    pub fn region(&self) -> Region {
        self.bus.region
    }

    /// Holds these buttons on port 0 or 1 from now on. There are no other ports to set.
    pub fn set_pad(&mut self, port: usize, buttons: Buttons) {
        self.bus.board.io.set_buttons(port, buttons);
    }

    /// Presses the Reset button, which leaves RAM, the VDP and the I/O chip as they are.
    pub fn reset(&mut self) {
        self.bus.reset();
        self.reset_processors();
    }

    /// Switches off and on. Saves, held buttons and hooks stay.
    pub fn power_cycle(&mut self) {
        self.bus.power_cycle();
        self.cpu = Cpu::new();
        self.reset_processors();
    }

    fn reset_processors(&mut self) {
        self.cpu.reset(&mut *self.bus);
        self.bus.board.clock.restart_refresh();
    }

    /// Work RAM, in the 68000's byte order.
    pub fn ram(&self) -> &[u8; 0x10000] {
        &self.bus.board.ram
    }

    pub fn ram_mut(&mut self) -> &mut [u8; 0x10000] {
        &mut self.bus.board.ram
    }

    /// A byte of memory on the 68000's bus, without side effects. Ports read as $FF.
    pub fn peek(&self, address: u32) -> u8 {
        self.bus.peek(address & ADDRESS_MASK)
    }

    pub fn vdp(&self) -> &Vdp {
        &self.bus.board.vdp
    }

    pub fn data_register(&self, n: usize) -> u32 {
        self.cpu.data_register(n)
    }

    pub fn set_data_register(&mut self, n: usize, value: u32) {
        self.cpu.set_data_register(n, value);
    }

    pub fn address_register(&self, n: usize) -> u32 {
        self.cpu.address_register(n)
    }

    /// The address of the next instruction.
    pub fn pc(&self) -> u32 {
        self.cpu.pc()
    }

    /// Continues at `address`, in no time.
    pub fn jump(&mut self, address: u32) {
        let word = |offset: u32| {
            let at = (address & !1).wrapping_add(offset);
            u16::from_be_bytes([self.peek(at), self.peek(at | 1)])
        };
        self.cpu.jump(address, [word(0), word(2)]);
        self.bus.board.progress.forget_stop();
    }

    /// The cartridge's battery-backed memory, byte for byte as it lies on the bus. Empty if it has none.
    pub fn save(&self) -> &[u8] {
        self.bus.board.slot.save()
    }

    pub fn save_mut(&mut self) -> &mut [u8] {
        self.bus.board.slot.save_mut()
    }

    pub fn snapshot(&self) -> Snapshot {
        let settled = self.bus.with_z80_called_back();
        let mut board = Box::new(settled.as_ref().unwrap_or(&self.bus).board.clone());
        if let Some(parked) = &self.bus.parked_z80 {
            parked.catch_up(&mut board.z80, &board.sound);
        }
        Snapshot {
            cpu: self.cpu.clone(),
            board,
        }
    }

    /// Goes back to a snapshot of a machine with the same cartridge and configuration.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.cpu.clone_from(&snapshot.cpu);
        self.bus.board.clone_from(&snapshot.board);
        self.bus.board_replaced();
    }

    /// Wait loops are skipped, and the Z80 runs ahead, unless this is turned off. That changes nothing
    /// but the speed.
    pub fn skip_wait_loops(&mut self, on: bool) {
        self.bus.settle_z80();
        self.bus.skips_wait_loops = on;
        if let Some(sega_cd) = self.sega_cd_mut() {
            sega_cd.skip_wait_loops(on);
        }
    }

    /// On x86-64, code in ROM is translated unless this is turned off. That too changes only the speed.
    pub fn translate_code(&mut self, on: bool) {
        self.bus.terms.is_wanted = on;
    }

    pub fn set_picture(&mut self, on: bool) {
        let picture = self.bus.picture.take();
        self.bus.picture = on.then(|| picture.unwrap_or_default());
    }

    /// What has been drawn, if the picture is on. At [`Stop::Frame`] that is a whole picture.
    pub fn picture(&self) -> Option<&Picture> {
        self.bus.picture.as_deref()
    }

    pub fn set_sound(&mut self, on: bool) {
        let rate = self.region().standard().master_clock();
        let now = self.bus.board.vdp.line_start();
        self.bus.settle_z80();
        let mixer = self.bus.mixer.take();
        self.bus.mixer = on.then(|| mixer.unwrap_or_else(|| Box::new(Mixer::new(rate, now))));
        if let Some(sega_cd) = self.sega_cd_mut() {
            sega_cd.set_sound(on);
        }
    }

    /// Where sound goes, if it is on.
    pub fn mixer(&mut self) -> Option<&mut Mixer> {
        self.bus.mixer.as_deref_mut()
    }

    /// Appends the stereo samples made since the last call, at [`SAMPLE_RATE`].
    pub fn take_sound(&mut self, samples: &mut Vec<[i16; 2]>) {
        let Bus { board, mixer, .. } = &mut *self.bus;
        if let Some(mixer) = mixer {
            let both_processors_past = board.vdp.line_start();
            let taken_before = samples.len();
            board
                .sound
                .take_samples(both_processors_past, mixer, samples);
            if let Some(sega_cd) = &mut board.sega_cd {
                sega_cd.mix_sound(&mut samples[taken_before..], SAMPLE_RATE);
            }
        }
    }
}
