//! A platform of Aquatic Ruin, Mystic Cave or Oil Ocean that falls to pieces shortly after it is stood on.

use crate::objects::common::{CRUMBLE_DELAY, Crumbling, drop_player};
use crate::prelude::*;

const TOP: Pixels = px(16);

#[derive(Clone, Copy, Debug, Default, Fields)]
enum Build {
    #[default]
    Piece,
    OilOcean,
    MysticCave,
    AquaticRuin,
}

impl Build {
    /// Its look, and the ticks until each piece falls. The first bears the players until then.
    fn design(self) -> (Look, &'static [u8]) {
        match self {
            Self::OilOcean => (
                const { Look::new("oil_ledge").half_width(64) },
                &[26, 18, 10, 2, 22, 14, 6],
            ),
            Self::MysticCave => (
                const { Look::new("cave_ledge").half_width(32) },
                &[26, 22, 18, 14, 10, 2],
            ),
            _ => (
                const { Look::new("ruin_ledge").half_width(32) },
                &[22, 26, 24, 18, 6, 14, 10, 2],
            ),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Whole,
    Piece,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct CrumblingPlatform {
    build: Build,
    #[fields(flatten)]
    state: Crumbling,
}

impl From<Crumbling> for CrumblingPlatform {
    fn from(state: Crumbling) -> Self {
        Self {
            build: Build::Piece,
            state,
        }
    }
}

impl CrumblingPlatform {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        self.build = match world.session.zone {
            Zone::OilOcean => Build::OilOcean,
            Zone::MysticCave => Build::MysticCave,
            Zone::AquaticRuin => Build::AquaticRuin,
            _ => return world.not_modelled("a crumbling platform outside its zones"),
        };
        body.next_stage();
        body.dress_as_placed(self.build.design().0.layer(4));
        self.state.delay = CRUMBLE_DELAY;
    }
}

impl Behaviour for CrumblingPlatform {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => self.set_up(body, world),
            Stage::Whole if self.state.stepped_on && !self.state.delay.is_waiting() => {
                let delays = self.build.design().1;
                return self
                    .state
                    .break_up::<Self>(body, world, (1, Stage::Piece), delays);
            }
            Stage::Whole => self.state.stepped_on |= body.status.has_rider(),
            Stage::Piece if !self.state.delay.is_waiting() => {
                body.fall(GRAVITY);
                return world.draw_while_on_screen(body);
            }
            Stage::Piece if !self.state.stepped_on => return world.draw(body),
            Stage::Piece => {}
        }
        world.support_players(body, body.half_width(), TOP, body.x);
        world.draw_or_put_away(body);
        if stage == Stage::Piece && world.objects.is_free(body.slot) {
            // Original bug: it counts down once more after it has been put away.
            (world.objects).tell(body.slot, |it: &mut Self| it.state.delay = u8::MAX);
        } else if stage == Stage::Piece && self.state.delay == 0 {
            world.each_player(drop_player);
        }
    }
}
