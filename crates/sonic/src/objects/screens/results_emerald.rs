//! An emerald on a special stage's results. There is one for each that is won, and they flicker.

use crate::prelude::*;

const LOOK: Look = Look::new("results_emerald").in_front();
/// In the order of winning, from the middle outwards.
const PLACES: [i16; 6] = [272, 296, 248, 320, 224, 344];
const HEIGHT: u16 = 240;
const BLANK_FRAME: u8 = 6;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Flickering,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct ResultsEmerald {
    colour: u8,
}

impl ResultsEmerald {
    pub(super) fn show(world: &mut World) {
        let first = SlotId::new(world.rules.table.first_dynamic);
        world.objects.put(first, Self::default());
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let colours = world.maze.emeralds;
        self.colour = colours[0];
        for number in 0..usize::from(world.session.emeralds) {
            let (x, colour) = (world.pick(&PLACES, number), world.pick(&colours, number));
            let emerald = world.objects.part_of(body, number, Self { colour });
            emerald.next_stage();
            emerald.dress_on_screen(LOOK);
            emerald.place_on_screen(px(x), HEIGHT);
            emerald.frame = colour;
        }
    }
}

impl Behaviour for ResultsEmerald {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            if world.session.emeralds == 0 {
                return world.delete(body);
            }
            self.set_up(body, world);
        }
        body.frame = if body.frame == BLANK_FRAME {
            self.colour
        } else {
            BLANK_FRAME
        };
        world.draw(body);
    }
}
