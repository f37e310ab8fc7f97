//! A touched block flashes or sparkles. That is behaviour too: meanwhile it is another block, which
//! does nothing.

use super::{Block, Cell};
use crate::objects::special_stage::SpecialSonic;
use crate::prelude::*;

pub(super) type Effects = [Running; 32];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Fields)]
pub enum Effect {
    None,
    Ring,
    Bumper,
    ExtraLife,
    Reverse,
    /// When it is over, so is the stage.
    Emerald,
    Glass,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub(super) struct Running {
    /// An [`Effect`], but only in a special stage: a level keeps other things here.
    effect: u8,
    timer: i8,
    step: u8,
    cell: Option<Cell>,
    /// What glass will be afterwards.
    weakened: Block,
}

/// How an effect goes.
struct Course {
    blocks: &'static [Block],
    rounds: usize,
    ticks_each: i8,
    afterwards: Block,
}

impl Running {
    fn course(&self, effect: Effect) -> Option<Course> {
        let (blocks, rounds, ticks_each, afterwards): (&[Block], _, _, _) = match effect {
            Effect::None => return None,
            Effect::Ring => (&Block::RING_SPARKLE, 1, 6, Block::EMPTY),
            Effect::ExtraLife | Effect::Emerald => (&Block::TWINKLE, 1, 6, Block::EMPTY),
            Effect::Bumper => (&Block::BUMPER_FLASH, 2, 8, Block::BUMPER),
            Effect::Reverse => (&Block::REVERSE_FLASH, 2, 8, Block::REVERSE),
            Effect::Glass => (&Block::GLASS_FLASH, 2, 2, self.weakened),
        };
        Some(Course {
            blocks,
            rounds,
            ticks_each,
            afterwards,
        })
    }
}

impl World {
    /// Original bug: with 32 under way the block stays as it is, so a ring can be taken again.
    pub(crate) fn start_effect(&mut self, effect: Effect, cell: Cell) {
        let weakened = match effect {
            Effect::Glass => self.block_in(cell).weakened(),
            _ => Block::EMPTY,
        };
        let mut effects = self.maze.effects.iter_mut();
        if let Some(free) = effects.find(|it| it.effect == Effect::None.ordinal()) {
            (free.effect, free.cell, free.weakened) = (effect.ordinal(), Some(cell), weakened);
        }
    }

    pub(crate) fn run_effects(&mut self) {
        for place in 0..self.maze.effects.len() {
            let mut running = self.maze.effects[place];
            self.run_effect(&mut running);
            self.maze.effects[place] = running;
        }
    }

    fn run_effect(&mut self, running: &mut Running) {
        let effect = self.pick(Effect::ALL, running.effect);
        let Some((course, cell)) = running.course(effect).zip(running.cell) else {
            return;
        };
        if !running.timer.runs_out() {
            return;
        }
        let mut steps = (0..course.rounds).flat_map(|_| course.blocks);
        if let Some(&block) = steps.nth(running.step.into()) {
            self.maze.set(cell, block);
            (running.timer, running.step) = (course.ticks_each - 1, running.step + 1);
            return;
        }
        self.maze.set(cell, course.afterwards);
        *running = Running::default();
        if effect == Effect::Emerald {
            SpecialSonic::end_stage(self);
        }
    }
}
