//! The Sega CD's place in the console.

use lockstep_segacd::{Media, SegaCd};

use crate::hooks::Hooks;
use crate::{Cartridge, Machine, Region, Stall, Stop};

impl Cartridge {
    /// An empty slot, and so a console that starts from the disc in its Sega CD.
    pub fn sega_cd(media: Media, region: Region) -> Self {
        let mut empty = Self::new([]);
        empty.disc = Some((media, region));
        empty
    }
}

impl Machine {
    /// The add-on, if there is one. It has caught up with the console at [`Stop::Frame`], and
    /// otherwise with the first CPU's last word to it.
    pub fn sega_cd(&self) -> Option<&SegaCd> {
        self.bus.board.sega_cd.as_deref()
    }

    pub fn sega_cd_mut(&mut self) -> Option<&mut SegaCd> {
        self.bus.board.sega_cd.as_deref_mut()
    }

    pub(crate) fn end_sega_cd_frame(&mut self) {
        let board = &mut self.bus.board;
        let Some(sega_cd) = &mut board.sega_cd else {
            return;
        };
        let has_gone_quiet = sega_cd.end_frame(board.vdp.line_start());
        let deadlock = Stall::Deadlock {
            main_pc: self.cpu.pc(),
            sub_pc: sega_cd.sub_cpu().pc(),
            communication: sega_cd.communication(),
        };
        if let Some(fault) = sega_cd.fault() {
            board.stall.get_or_insert(Stall::SegaCd(fault));
        } else if has_gone_quiet && self.only_the_sega_cd_can_end_its_loop() {
            self.bus.board.stall.get_or_insert(deadlock);
        }
    }

    /// Runs two laps of the 68000's loop. They must end alike, and heed nothing that a player or an
    /// interrupt handler could change.
    // Inlined, the copy would put 300 kB on the stack of every run.
    #[inline(never)]
    fn only_the_sega_cd_can_end_its_loop(&self) -> bool {
        const INTERRUPTS_OFF: u16 = 0x0700;
        let mut copy = self.clone();
        copy.cpu.set_sr(self.cpu.sr() | INTERRUPTS_OFF);
        copy.bus.hooks = Hooks::default();
        copy.stop_on_poll(true);
        copy.stop_at(self.pc());
        copy.log_reads(..);
        copy.log_writes(..);
        let mut lap = || matches!(copy.run(), Stop::Address(_)).then(|| copy.cpu.clone());
        let [_, Some(first), Some(second)] = [lap(), lap(), lap()] else {
            return false;
        };
        // A loop may read back what it has written itself, such as a return address.
        let accesses = copy.accesses();
        let is_written = |address| accesses.iter().any(|a| a.is_write && a.address == address);
        let half = accesses.len() / 2;
        first == second
            && accesses[..half] == accesses[half..]
            && accesses.iter().all(|access| is_written(access.address))
    }
}
