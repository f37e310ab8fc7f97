//! Everything around the second CPU, and the clock that it all keeps.
//!
//! The ASIC, DMA and the PCM chip catch up when they are touched or when they are due to interrupt.

use crate::asic::Asic;
use crate::audio::{Fader, Output};
use crate::backup::{self, BackupRam};
use crate::bios::BuiltIn;
use crate::cdc::Cdc;
use crate::disc::{Contents, SECTORS_PER_SECOND, Sector};
use crate::drive::{Drive, Link};
use crate::gate_array::{GateArray, Interrupt, Write};
use crate::pcm::Pcm;
use crate::transfer::Transfer;
use crate::watch::Log;
use crate::word_ram::WordRam;
use crate::{CLOCK_HZ, Fault};

pub const PROGRAM_RAM_SIZE: usize = 0x8_0000;
/// The CDC withdraws its interrupt two fifths of the way to the next sector.
const SECTOR_OFFERED_FOR: u64 = CLOCK_HZ / SECTORS_PER_SECOND as u64 * 2 / 5;

/// A part that is left out when states are compared.
#[derive(Clone, Default)]
pub struct NotState<T>(pub T);

impl<T> PartialEq for NotState<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for NotState<T> {}

#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    /// Cycles of the second CPU since power-on.
    pub clock: u64,
    /// The CPU runs until here without looking up.
    pub deadline: u64,
    pub next_event: u64,
    pub program_ram: Box<[u8; PROGRAM_RAM_SIZE]>,
    pub word_ram: WordRam,
    pub backup_ram: BackupRam,
    pub gate_array: GateArray,
    pub asic: Asic,
    pub cdc: Cdc,
    pub transfer: Transfer,
    pub drive: Drive,
    pub link: Link,
    pub fader: Fader,
    pub pcm: Pcm,
    drive_ticks: u64,
    sector_withdrawn_at: Option<u64>,
    /// The CPU touched Word RAM out of turn and waits for it, with these writes still to land.
    pub awaited_writes: Option<Vec<(u32, Write)>>,
    pub bios: Option<BuiltIn>,
    /// The service that the built-in BIOS's 68000 half has just asked for.
    pub bios_request: Option<u16>,
    pub fault: Option<Fault>,
    pub output: NotState<Option<Output>>,
    pub log: NotState<Option<Box<Log>>>,
    /// Writes from here up take the slow way, where the log sees them.
    pub quick_writes_below: NotState<u32>,
    pub skips_wait_loops: NotState<bool>,
    /// While a lap is watched: until when it could be repeated with the same result.
    pub steady_until: NotState<u64>,
}

impl Board {
    pub fn new(contents: Contents, bios: Option<BuiltIn>) -> Self {
        Self {
            clock: 0,
            deadline: 0,
            next_event: 0,
            program_ram: crate::zeroed(),
            word_ram: WordRam::new(),
            backup_ram: backup::formatted(),
            gate_array: GateArray::new(),
            asic: Asic::default(),
            cdc: Cdc::new(),
            transfer: Transfer::default(),
            drive: Drive::new(contents),
            link: Link::new(),
            fader: Fader::new(),
            pcm: Pcm::new(),
            drive_ticks: 0,
            sector_withdrawn_at: None,
            awaited_writes: None,
            bios,
            bios_request: None,
            fault: None,
            output: NotState(None),
            log: NotState(None),
            quick_writes_below: NotState(PROGRAM_RAM_SIZE as u32),
            skips_wait_loops: NotState(true),
            steady_until: NotState(0),
        }
    }

    pub fn set_log(&mut self, log: Option<Log>) {
        self.quick_writes_below.0 = log.as_ref().map_or(PROGRAM_RAM_SIZE as u32, |_| 0);
        self.log.0 = log.map(Box::new);
    }

    #[inline]
    pub fn cpu_can_run(&self) -> bool {
        !self.gate_array.holds_sub_cpu() && self.awaited_writes.is_none() && self.fault.is_none()
    }

    /// Ends the CPU's run after this instruction.
    pub fn yield_cpu(&mut self) {
        self.deadline = 0;
    }

    pub fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
        self.yield_cpu();
    }

    fn next_drive_tick(&self) -> u64 {
        (self.drive_ticks + 1) * CLOCK_HZ / SECTORS_PER_SECOND as u64
    }

    /// Call after any change to when something is due.
    pub fn reschedule(&mut self) {
        let events = [
            self.gate_array.timer.fires_at(),
            self.asic.ends_at().filter(|_| self.word_ram.sub_has_all()),
            self.dma_ends_at(),
            self.sector_withdrawn_at,
        ];
        self.next_event = (events.into_iter().flatten()).fold(self.next_drive_tick(), u64::min);
        self.deadline = self.deadline.min(self.next_event);
    }

    /// Makes a change that bears on the ASIC or DMA, with both brought up to date first.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.run_asic();
        self.run_dma();
        let result = change(self);
        if !self.word_ram.main_has_all() {
            for (address, write) in self.awaited_writes.take().unwrap_or_default() {
                self.write_word_ram(address, write);
            }
        }
        self.watch_cdc_line();
        self.reschedule();
        result
    }

    pub fn run_events(&mut self) {
        self.change(|board| {
            if board.gate_array.timer.has_fired(board.clock) {
                board.gate_array.interrupts.raise(Interrupt::Timer);
            }
            let now = board.clock;
            if board.sector_withdrawn_at.take_if(|at| *at <= now).is_some() {
                board.cdc.withdraw_sector();
            }
            if board.next_drive_tick() <= now {
                board.tick_drive();
            }
        });
    }

    #[inline]
    pub fn run_asic(&mut self) {
        if !self.asic.is_busy() {
            return;
        }
        let priority = self.word_ram.priority();
        if !self.word_ram.sub_has_all() {
            self.asic.hold_until(self.clock);
        } else if (self.asic).run_until(self.clock, &mut self.word_ram.bytes, priority) {
            self.gate_array.interrupts.raise(Interrupt::Asic);
        }
    }

    pub fn run_pcm(&mut self) {
        match &mut self.output.0 {
            Some(output) => (self.pcm).run_until(self.clock, |sample| output.pcm.push(sample)),
            None => self.pcm.run_until(self.clock, |_| {}),
        }
    }

    fn tick_drive(&mut self) {
        let now = self.next_drive_tick();
        self.drive_ticks += 1;
        if let Some(bios) = &mut self.bios {
            bios.player.steer(&mut self.drive, &mut self.fader);
        }
        let is_data = self.drive.is_over_data();
        let passing = self.drive.tick();
        let wanted = is_data || self.cdc.is_decoding() || self.output.0.is_some();
        let sector = passing.filter(|_| wanted).and_then(|at| self.read_disc(at));

        if self.cdc.is_decoding() {
            self.cdc.decode(sector.as_ref());
            self.sector_withdrawn_at = Some(now + SECTOR_OFFERED_FOR);
        }
        if let (Some(bios), Some(sector), true) = (&mut self.bios, &sector, is_data) {
            bios.player.receive(sector, &mut self.cdc);
        }
        let music = sector.as_ref().filter(|_| !is_data);
        self.fader.pass(music, self.output.0.as_mut());
        if self.link.enabled {
            self.link.receive_status(&self.drive);
            self.gate_array.interrupts.raise(Interrupt::Drive);
        }
    }

    fn read_disc(&mut self, sector: i32) -> Option<Sector> {
        let result = self.drive.contents.read(sector);
        let unreadable = |error: std::io::Error| Fault::UnreadableDisc {
            sector,
            cause: error.kind(),
        };
        result.map_err(|error| self.fail(unreadable(error))).ok()
    }

    /// What the second CPU's reset bit does.
    pub fn reset_peripherals(&mut self) {
        self.cdc.reset();
        self.transfer = Transfer::default();
        self.drive.stop();
        self.link = Link::new();
        self.gate_array.timer.set(0, self.clock);
        self.gate_array.interrupts.enable(0);
    }
}
