//! What every object has, and how it is animated.

use crate::course::Script;
use crate::prelude::*;

/// Sprites' coordinates begin 128 pixels off the screen.
pub const fn on_screen(pixels: i16) -> Pixels {
    px(128 + pixels)
}

/// Where Sonic is on the screen while he is on the ground.
pub const FOOTING: Vec2<Pixels> = Vec2::new(on_screen(128), on_screen(216));

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub sprites: Sprites,
    pub art: Art,
}

impl Look {
    pub const fn new(sprites: &str, art: &str) -> Self {
        Self {
            sprites: Sprites::named(sprites),
            art: Art::named(art),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Body {
    /// On the floor's map.
    pub x: Position,
    pub y: Position,
    /// How far below the camera it is, in eighths of a pixel.
    pub z: Pixels,
    pub screen: Vec2<Position>,
    /// It is deleted at the end of its turn.
    pub is_done: bool,
    pub is_hidden: bool,
    pub sprites: Sprites,
    pub art: Art,
    pub animation: u8,
    pub frame: u8,
    pub frame_ticks: u8,
    /// What `frame_ticks` began at.
    pub frame_length: u8,
    /// The tiles that the frame last drawn needs. Only Sonic's are ever loaded.
    pub tiles: u8,
    #[fields(skip)]
    pub slot: usize,
}

impl Body {
    pub fn dress(&mut self, look: Look) {
        (self.sprites, self.art) = (look.sprites, look.art);
    }

    pub fn place_on_screen(&mut self, place: Vec2<Pixels>) {
        (self.screen.x.pixel, self.screen.y.pixel) = (place.x, place.y);
    }

    pub fn screen_place(&self) -> Vec2<Pixels> {
        Vec2::new(self.screen.x.pixel, self.screen.y.pixel)
    }

    pub fn place(&self) -> Vec2<Pixels> {
        Vec2::new(self.x.pixel, self.y.pixel)
    }

    pub fn set_place(&mut self, place: Vec2<Pixels>) {
        (self.x.pixel, self.y.pixel) = (place.x, place.y);
    }

    pub fn slide(&mut self, speed: Vec2<Position>) {
        self.x.advance(speed.x);
        self.y.advance(speed.y);
    }

    /// Starts an animation from its first frame.
    pub fn play(&mut self, animation: u8, stage: &mut Stage) {
        self.frame = 0;
        self.switch_to(animation, stage);
    }

    /// Goes on from the same frame, which can be past the new animation's end.
    pub fn switch_to(&mut self, animation: u8, stage: &mut Stage) {
        self.animation = animation;
        if let Some(script) = self.script(stage) {
            (self.frame_ticks, self.frame_length) = (script.frame_ticks, script.frame_ticks);
        }
    }

    /// Animations run as they are drawn, even hidden ones.
    pub fn draw(&mut self, stage: &mut Stage) {
        let Some(script) = self.script(stage) else {
            return;
        };
        if self.frame_ticks.runs_out() {
            self.frame_ticks = script.frame_ticks;
            self.frame = self.frame.wrapping_add(1);
            if self.frame >= script.length {
                self.frame = 0;
            }
        }
        if !self.is_hidden
            && let Some(&Some(tiles)) = script.tiles.get(usize::from(self.frame))
        {
            self.tiles = tiles;
        }
    }

    fn script<'a>(&self, stage: &'a mut Stage) -> Option<&'a Script> {
        if stage.course.script(self.sprites, self.animation).is_none() {
            stage.not_modelled("an animation that the stage lacks");
        }
        stage.course.script(self.sprites, self.animation)
    }
}
