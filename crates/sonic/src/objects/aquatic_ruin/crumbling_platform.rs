//! A platform of Aquatic Ruin, Mystic Cave or Oil Ocean that falls to pieces shortly after it is stood on.

use crate::objects::common::{drop_player, shatter};
use crate::prelude::*;

const CRUMBLE_DELAY: u8 = 7;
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
    delay: u8,
    stepped_on: bool,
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
        self.delay = CRUMBLE_DELAY;
    }

    fn crumble(&mut self, body: &mut Body, world: &mut World) {
        let delays = self.build.design().1;
        (body.frame, self.delay) = (body.frame + 1, delays[0]);
        let piece = |number: usize| Self {
            delay: delays[number],
            ..Self::default()
        };
        shatter(
            body,
            world,
            (delays.len() as u8, Stage::Piece),
            piece,
            |_, _, _| {},
        );
        world.draw(body);
    }
}

impl Behaviour for CrumblingPlatform {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => self.set_up(body, world),
            Stage::Whole if self.stepped_on && !self.delay.is_waiting() => {
                return self.crumble(body, world);
            }
            Stage::Whole => self.stepped_on |= body.status.has_rider(),
            Stage::Piece if !self.delay.is_waiting() => {
                body.fall(GRAVITY);
                return world.draw_while_on_screen(body);
            }
            Stage::Piece if !self.stepped_on => return world.draw(body),
            Stage::Piece => {}
        }
        world.support_players(body, body.half_width(), TOP, body.x);
        world.draw_or_put_away(body);
        if body.is_in(Stage::Piece) && self.delay == 0 {
            world.each_player(drop_player);
        }
    }
}
