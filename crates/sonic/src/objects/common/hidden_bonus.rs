//! Points hidden in the air around a signpost.

use crate::prelude::*;

const LOOK: Look = Look::new("hidden_bonus").in_front().half_width(16);
const RADIUS: Pixels = px(16);
const SHOWN_TICKS: u16 = 120;
/// By subtype. Original bug: the last one shows 100.
const POINTS: [u32; 4] = [0, 10_000, 1000, 10];

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Hidden,
    Shown,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct HiddenBonus {
    timer: u16,
}

impl Behaviour for HiddenBonus {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Hidden => {
                let offset = world.player.body.position() - body.position();
                let is_touched = [offset.x, offset.y]
                    .iter()
                    .all(|&it| (it + RADIUS).within(RADIUS * 2));
                if is_touched && !world.session.special_stage_won {
                    body.next_stage();
                    body.dress_as_placed(LOOK);
                    (body.frame, self.timer) = (body.subtype, SHOWN_TICKS - 1);
                    let points = world.pick(&POINTS, body.subtype);
                    world.add_points(points);
                }
                world.expire(body);
            }
            Stage::Shown if self.timer.runs_out() => world.delete(body),
            Stage::Shown => world.draw_or_expire(body, body.x),
        }
    }
}
