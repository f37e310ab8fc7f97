//! What the maze's blocks do to him.

use super::SpecialSonic;
use super::motion::TO_CORNER;
use crate::maze::{ALL_EMERALDS, Block, Cell, Effect};
use crate::prelude::*;

/// From his position to the middle of his box.
const TO_MIDDLE: Vec2<Pixels> = Vec2::new(px(32), px(80));
pub const RINGS_FOR_A_CONTINUE: u16 = 50;
const BOUNCE: Speed = Speed::px(7);
const WAIT_TICKS: i8 = 30;

/// How far he is with the ghost blocks. A cell with nothing in it starts this afresh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Ghosts {
    #[default]
    Unmet,
    Passed,
    /// They all turn solid as soon as he is in the open.
    Switched,
}

impl SpecialSonic {
    pub(super) fn pick_up(&mut self, body: &Body, world: &mut World) {
        let cell = Cell::at(body.position() + TO_MIDDLE);
        match world.block_in(cell) {
            Block::EMPTY => {
                if self.ghosts == Ghosts::Switched {
                    world.maze.replace_all(Block::GHOST, Block::PEPPERMINT);
                }
                self.ghosts = Ghosts::Unmet;
            }
            Block::GHOST => self.ghosts = Ghosts::Passed,
            Block::GHOST_SWITCH if self.ghosts == Ghosts::Passed => self.ghosts = Ghosts::Switched,
            Block::RING => {
                world.start_effect(Effect::Ring, cell);
                take_ring(world);
            }
            Block::EXTRA_LIFE => {
                world.start_effect(Effect::ExtraLife, cell);
                world.tally.add_life();
            }
            other => {
                if let Some(colour) = other.emerald_colour() {
                    world.start_effect(Effect::Emerald, cell);
                    take_emerald(colour, world);
                }
            }
        }
    }

    pub(super) fn answer_touch(&mut self, body: &mut Body, world: &mut World) {
        let cell = self.touched_cell.unwrap_or_default();
        match self.touched {
            Block::EMPTY => {
                for wait in [&mut self.speed_change_wait, &mut self.reverse_wait] {
                    *wait = wait.wrapping_sub(1).max(0);
                }
            }
            Block::BUMPER => {
                let inwards = cell.corner() - (body.position() + TO_CORNER);
                body.speed = Angle::of(inwards.x.raw(), inwards.y.raw()).resolve(-BOUNCE);
                self.airborne = true;
                world.start_effect(Effect::Bumper, cell);
            }
            Block::GOAL => body.next_stage(),
            Block::SPEED_UP | Block::SLOW_DOWN if self.speed_change_wait == 0 => {
                self.speed_change_wait = WAIT_TICKS;
                change_speed(self.touched, cell, world);
            }
            Block::REVERSE if self.reverse_wait == 0 => {
                self.reverse_wait = WAIT_TICKS;
                world.start_effect(Effect::Reverse, cell);
                world.maze.spin = world.maze.spin.wrapping_neg();
            }
            other if other.is_glass() => world.start_effect(Effect::Glass, cell),
            _ => {}
        }
    }
}

fn take_ring(world: &mut World) {
    world.collect_ring();
    if world.tally.rings >= RINGS_FOR_A_CONTINUE && !world.tally.ring_continue {
        world.tally.ring_continue = true;
        world.session.continues = world.session.continues.wrapping_add(1);
    }
}

fn take_emerald(colour: u8, world: &mut World) {
    match world.session.emeralds {
        ALL_EMERALDS => {}
        won @ ..ALL_EMERALDS => {
            world.maze.emeralds[usize::from(won)] = colour;
            world.session.emeralds += 1;
        }
        _ => world.not_modelled("more than six emeralds"),
    }
}

/// The maze has two speeds. A block that changes it turns into its opposite.
fn change_speed(block: Block, cell: Cell, world: &mut World) {
    let maze = &mut world.maze;
    let (spin, opposite) = match (block, maze.is_slow()) {
        (Block::SPEED_UP, true) => (maze.spin << 1, Block::SLOW_DOWN),
        (Block::SLOW_DOWN, false) => (maze.spin >> 1, Block::SPEED_UP),
        _ => return,
    };
    maze.spin = spin;
    maze.set(cell, opposite);
}
