//! Finds the translation that fits a machine's ROM and hooks, and hands the 68000 over to it.
//!
//! Translations belong to the thread, so that a machine's clones share them and stay cheap.

use std::cell::RefCell;
use std::sync::Arc;

use lockstep_m68k::Cpu;
use lockstep_recompiler::{Exit, Memory, Surroundings, Terms, Times, Translation};

use super::WaitLoop;
use crate::Machine;
use crate::bus::Bus;

const MOST_TRANSLATIONS: usize = 4;
/// Hooks that keep changing would cost more in translating than it saves.
const STEADY_FRAMES_BEFORE_TRANSLATING: u8 = 6;

thread_local! {
    /// The last that was used comes first.
    static TRANSLATIONS: RefCell<Vec<Translation>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub(crate) struct TermsInForce {
    pub is_wanted: bool,
    terms: Option<Arc<Terms>>,
    /// The hooks or the cartridge's banks may have changed since `terms` was drawn up.
    is_in_doubt: bool,
    steady_frames: u8,
}

impl Default for TermsInForce {
    fn default() -> Self {
        Self {
            is_wanted: true,
            terms: None,
            is_in_doubt: true,
            steady_frames: 0,
        }
    }
}

impl TermsInForce {
    pub fn doubt(&mut self) {
        self.is_in_doubt = true;
    }

    pub fn count_frame(&mut self) {
        self.steady_frames = self.steady_frames.saturating_add(1);
    }
}

impl Machine {
    #[inline]
    pub(super) fn with_translation<T>(
        &mut self,
        run: impl FnOnce(&mut Self, Option<&mut Translation>) -> T,
    ) -> T {
        if !self.bus.terms.is_wanted || self.bus.plain_rom_end == 0 {
            return run(self, None);
        }
        TRANSLATIONS.with_borrow_mut(|translations| {
            let in_force = &self.bus.terms;
            let is_first = (in_force.terms.as_ref().zip(translations.first()))
                .is_some_and(|(terms, first)| Arc::ptr_eq(terms, first.terms()));
            let is_found = is_first && !in_force.is_in_doubt || self.bus.bring_first(translations);
            run(self, translations.first_mut().filter(|_| is_found))
        })
    }
}

impl Bus {
    /// Tells whether the first translation now fits.
    #[inline(never)]
    fn bring_first(&mut self, translations: &mut Vec<Translation>) -> bool {
        if std::mem::take(&mut self.terms.is_in_doubt) && !self.terms_still_hold() {
            (self.terms.terms, self.terms.steady_frames) = (None, 0);
        }
        if self.terms.steady_frames == 0 {
            return false;
        }
        let terms = (self.terms.terms.take()).unwrap_or_else(|| Arc::new(self.draw_up_terms()));
        let terms = self.terms.terms.insert(terms);
        if let Some(place) = translations.iter().position(|it| it.terms() == terms) {
            translations[..=place].rotate_right(1);
            terms.clone_from(translations[0].terms());
            return true;
        }
        if self.terms.steady_frames < STEADY_FRAMES_BEFORE_TRANSLATING {
            return false;
        }
        let Some(translation) = Translation::new(terms.clone()) else {
            self.terms.is_wanted = false;
            return false;
        };
        translations.truncate(MOST_TRANSLATIONS - 1);
        translations.insert(0, translation);
        true
    }

    fn terms_still_hold(&self) -> bool {
        (self.terms.terms.as_ref()).is_some_and(|terms| **terms == self.draw_up_terms())
    }

    fn draw_up_terms(&self) -> Terms {
        Terms {
            rom_end: self.plain_rom_end,
            stops: self.hooks.stops.addresses.clone(),
            reads: self.hooks.reads.0.clone(),
            writes: self.hooks.writes.0.clone(),
            heeds_seen: self.hooks.instructions.is_some(),
            rom: self.cartridge.window.clone(),
        }
    }

    /// With an instruction ready, runs it and those after it, as far as they are translated.
    #[inline(always)]
    pub(super) fn run_translated(
        &mut self,
        cpu: &mut Cpu,
        translation: &mut Translation,
        wait_loop: &mut WaitLoop,
    ) -> Option<Exit> {
        if self.terms.is_in_doubt || self.board.clock.now >= self.attention_at {
            return None;
        }
        let mut console = Console {
            bus: self,
            wait_loop,
            interrupt_mask: cpu.interrupt_mask(),
        };
        let exit = translation.run(cpu, &mut console)?;
        let board = &mut self.board;
        board.open_bus = cpu.prefetch()[1];
        self.attention_at = board.progress.slice_end.min(board.clock.refresh_at);
        Some(exit)
    }
}

/// The console as translated code sees it.
struct Console<'a> {
    bus: &'a mut Bus,
    wait_loop: &'a mut WaitLoop,
    interrupt_mask: u8,
}

impl Surroundings for Console<'_> {
    #[inline(always)]
    fn times(&mut self) -> Times<'_> {
        let board = &mut self.bus.board;
        Times {
            now: &mut board.clock.now,
            refresh_at: &mut board.clock.refresh_at,
            deadline: board.progress.slice_end,
        }
    }

    #[inline(always)]
    fn memory(&mut self) -> Memory<'_> {
        let Bus { board, hooks, .. } = &mut *self.bus;
        Memory {
            ram: &mut board.ram,
            log: &mut hooks.accesses,
            seen: hooks.instructions.as_ref().map_or(&[], |it| &it.seen),
        }
    }

    /// Most slices end with nothing for the 68000 to do but go on.
    #[inline(always)]
    fn go_on(&mut self, next_pc: u32, registers: &[u32; 16]) -> bool {
        let bus = &mut *self.bus;
        if bus.board.clock.now < bus.board.progress.slice_end
            || bus.board.vdp.is_last_line_of_frame()
            || bus.skips_wait_loops && self.wait_loop.has_stood_still(next_pc, registers)
        {
            return false;
        }
        let is_plain = bus.end_slice_undisturbed(self.interrupt_mask)
            && bus.board.clock.now < bus.board.progress.slice_end
            && !bus.terms.is_in_doubt;
        if is_plain {
            bus.board.clock.refresh();
        }
        is_plain
    }
}
