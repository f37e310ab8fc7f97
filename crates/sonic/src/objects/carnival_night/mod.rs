//! Carnival Night's objects.

mod balloon;
mod bumper;
mod cannon;
mod hover_fan;

pub use balloon::Balloon;
pub use bumper::CarnivalBumper;
pub use cannon::Cannon;
pub use hover_fan::HoverFan;

use crate::prelude::*;

/// Runs `act` with each player in question who has touched the object since its last turn.
fn each_toucher(body: &mut Body, world: &mut World, mut act: impl FnMut(&mut Body, &mut World)) {
    world.each_player(|world| {
        let mark = 1 << world.who().index();
        if body.hits & mark != 0 {
            body.hits &= !mark;
            world.player.rebound();
            act(body, world);
        }
    });
}
