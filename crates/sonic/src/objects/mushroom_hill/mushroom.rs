//! A swaying mushroom that bounces the player. The faster he has fallen on it, the higher he goes.

use crate::player::Pose;
use crate::prelude::*;

const LOOK: Look = Look::new("mushroom").half_size(32, 16);
const DARK_LOOK: Look = LOOK.art("dark_mushroom");
const ANIMATIONS: Animations = Animations::named("mushroom");
const NEAR_LAYER: u8 = 1;
const FAR_LAYER: u8 = 6;
const HALF_WIDTH: Pixels = px(24);
/// By its frame. It throws him in the last.
const TOPS: [Pixels; 4] = [px(18), px(8), px(18), px(18)];
const THROWING_FRAME: u8 = 3;

/// He gets the first of these that is more than his fall was and the margin: 6.5, 7.5 and 8.5 px/tick.
const BOUNCES: [Speed; 3] = [
    Speed::from_raw(0x680),
    Speed::from_raw(0x780),
    Speed::from_raw(0x880),
];
const MARGIN: Speed = Speed::from_raw(0x20);

/// How far it leans in each step: to the left, and then the same to the right. It dips where it leans most.
const LEANS: [i16; 22] = [
    0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 2, 2, 2, 1, 1, 1,
];
const FURTHEST_LEAN: i16 = 3;
/// In half steps.
const DARK_LEAD: u8 = 20;

/// In the subtype.
const DARK: u8 = 0x01;
const BEHIND_SCENERY: u8 = 0x40;
const FAR: u8 = 0x80;

/// Its animation moves it on.
#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Ready,
    Sprung,
}

#[derive(Clone, Copy, Fields)]
enum Cap {
    Still,
    Springing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Mushroom {
    is_set_up: bool,
    home: Vec2<Pixels>,
    lead: u8,
    /// Each player's y speed when he was last off it.
    falls: [Speed; 2],
}

impl Mushroom {
    fn set_up(&mut self, body: &mut Body) {
        let subtype = body.subtype;
        let has = |flag: u8| subtype & flag != 0;
        let look = if has(DARK) { DARK_LOOK } else { LOOK };
        body.dress_as_placed(Look {
            in_front: !has(BEHIND_SCENERY),
            ..look.layer(if has(FAR) { FAR_LAYER } else { NEAR_LAYER })
        });
        // So that nobody balances on its edge.
        body.status.defeated = true;
        (self.is_set_up, self.home, self.lead) =
            (true, body.position(), if has(DARK) { DARK_LEAD } else { 0 });
    }

    fn sway(&self, body: &mut Body, world: &World) {
        let step = usize::from(world.later.woods.breeze.wrapping_add(self.lead) / 2);
        let (lean, is_leftwards) = (
            LEANS[step % LEANS.len()],
            (step / LEANS.len()).is_multiple_of(2),
        );
        body.move_to(
            self.home
                + Vec2::new(
                    px(lean).negated_if(is_leftwards),
                    px((lean == FURTHEST_LEAN).into()),
                ),
        );
    }

    fn bounce(&mut self, body: &mut Body, world: &mut World) {
        let fall = &mut self.falls[world.who().index()];
        if !world.player_rides(body) {
            *fall = world.player.body.speed.y;
            return;
        }
        body.play(Cap::Springing);
        if body.frame == THROWING_FRAME {
            let [.., highest] = BOUNCES;
            let player = &mut world.player;
            player.body.speed.y = -BOUNCES
                .into_iter()
                .find(|&it| *fall < it - MARGIN)
                .unwrap_or(highest);
            player.jumping = false;
            player.stop_spinning();
            player.launch();
            player.body.play(Pose::Spring);
        }
    }
}

impl Behaviour for Mushroom {
    type Stage = Stage;

    fn tick(&mut self, _: Stage, body: &mut Body, world: &mut World) {
        if !self.is_set_up {
            self.set_up(body);
        }
        world.animate(body, ANIMATIONS);
        if !body.is_in(Stage::Ready) {
            body.enter(Stage::Ready);
            body.replay(Cap::Still);
            body.animation.cue = 0;
        }
        self.sway(body, world);
        let top = world.pick(&TOPS, body.frame);
        world.support_players(body, HALF_WIDTH, top, body.x);
        world.each_player(|world| self.bounce(body, world));
        world.draw_or_put_away(body);
    }
}
