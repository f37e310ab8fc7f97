//! The camera. It decides which objects exist, and its limits are the player's too.

use lockstep_mechanics::inspect::Symbol;

use crate::player::Player;
use crate::prelude::*;

pub const SCREEN: Vec2<Pixels> = Vec2::new(px(320), px(224));

/// The camera stays still while the player is between these two, on screen.
const WINDOW_LEFT: Pixels = px(144);
const WINDOW_WIDTH: Pixels = px(16);
/// In the air, he may be this far above or below the focus.
const WINDOW_HALF_HEIGHT: Pixels = px(32);

const FAST: Pixels = px(16);
const NORMAL: Pixels = px(6);
const LOOKING: Pixels = px(2);
const FAST_FROM: Speed = Speed::px(8);

pub const FOCUS: Pixels = px(96);
const FOCUS_LOOKING_UP: Pixels = px(200);
const FOCUS_LOOKING_DOWN: Pixels = px(8);

/// A level whose limits lie outside these repeats vertically.
const WRAP_HEIGHT: Pixels = px(0x800);
const WRAP_ABOVE: Pixels = px(-0x100);

const LEVEL_WIDTH_MASK: i16 = 0x3FFF;

const LIMIT_SPEED: Pixels = px(2);
const LIMIT_SPEED_WHEN_FALLING: Pixels = px(8);
/// This far before its right limit, the camera stops scrolling back.
const SIGNPOST_LOCK: Pixels = px(0x100);

const SHAKE: Symbol = Symbol::new("shake");
const SHAKE_TICKS: u16 = 64;

/// What one character asks of the camera.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Gaze {
    /// The height on screen at which it keeps him.
    pub focus: Pixels,
    /// For how long he has looked up or down.
    pub look_timer: u16,
    /// It follows where he was this many ticks ago, after a spin dash.
    pub lag: u8,
}

impl Gaze {
    /// Moves the focus only once he has looked for `delay` ticks.
    pub fn look(&mut self, up: bool, upside_down: bool, delay: Option<u16>) {
        if let Some(delay) = delay {
            self.look_timer = self.look_timer.wrapping_add(1).min(delay);
            if self.look_timer < delay {
                return self.recentre();
            }
        }
        let goal = if up {
            FOCUS_LOOKING_UP
        } else {
            FOCUS_LOOKING_DOWN
        };
        if self.focus != if upside_down { SCREEN.y - goal } else { goal } {
            self.focus += LOOKING.negated_if(up == upside_down);
        }
    }

    pub fn look_ahead(&mut self) {
        self.look_timer = 0;
        self.recentre();
    }

    pub fn recentre(&mut self) {
        if self.focus != FOCUS {
            self.focus += LOOKING.negated_if(FOCUS.unsigned_lt(self.focus));
        }
    }
}

/// How far below its place on screen the player is, and how far the camera may go in a tick.
#[derive(Clone, Copy, Default)]
struct Chase {
    offset: Pixels,
    limit: Pixels,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Camera {
    /// The top left corner.
    pub x: Pixels,
    pub y: Pixels,
    /// Left by a level that scrolls by itself, until the camera next catches up with the player.
    pub y_subpixel: u16,
    /// How far that corner may go.
    pub left: Pixels,
    pub right: Pixels,
    pub top: Pixels,
    pub bottom: Pixels,
    /// Where the bottom limit is heading.
    pub next_bottom: Pixels,
    pub bottom_moved: bool,
    #[fields(flatten)]
    pub gaze: Gaze,
    /// Nothing scrolls, and the level's events rest.
    pub frozen: bool,
    /// Unless this is 0, it stops following the player, but the level's events go on.
    pub held: u8,
    /// By how much it moved in this tick.
    pub moved: Vec2<Speed>,
    /// Where sprites are drawn from: its position, shaken.
    pub drawn_from: Vec2<Pixels>,
    pub shaking: bool,
    /// Hill Top's ground is on the move. Only then does that zone shake.
    pub quaking: bool,
    /// Ticks until Death Egg stops shaking. Wing Fortress keeps a stage of its script here.
    pub shake_timer: u16,
    /// In Sky Chase it moves by this in each tick, and follows nobody.
    pub drift: Vec2<Pixels>,
    /// In a boss fight, the player cannot leave the screen on the right.
    pub boss_lock: bool,
    /// A level that repeats vertically does so after this line. One less than a power of two.
    pub last_line: Pixels,
    /// It follows at its top speed however slow the player is.
    pub hurried: bool,
    /// For one tick it follows this point, not the player.
    pub lured: bool,
    pub lure: Vec2<Pixels>,
    /// How far the level jumped back in this tick, where it repeats sideways.
    pub repeat: Pixels,
}

impl Camera {
    pub fn new() -> Self {
        Self {
            last_line: WRAP_HEIGHT - 1,
            ..Self::default()
        }
    }

    pub fn wrapped(&self, y: Pixels) -> Pixels {
        px(y.raw() & self.last_line.raw())
    }

    pub fn position(&self) -> Vec2<Pixels> {
        Vec2::new(self.x, self.y)
    }

    /// Whether something `half_width` wide each way is on screen, going by its centre's height.
    pub fn sees(&self, centre: Vec2<Pixels>, half_width: Pixels) -> bool {
        let seen = centre - self.position();
        (seen.x + half_width).within(SCREEN.x + half_width * 2) && seen.y.within(SCREEN.y)
    }

    /// The lowest line that it can show.
    pub fn level_floor(&self) -> Pixels {
        self.bottom + SCREEN.y
    }

    pub fn wraps(&self) -> bool {
        self.top == WRAP_ABOVE
    }

    fn note_move(&mut self, from: Vec2<Pixels>) {
        let moved = self.position() - from;
        self.moved = Vec2::new(Speed::px(moved.x.raw()), Speed::px(moved.y.raw()));
    }

    fn follow_across_evenly(&mut self, player_x: Pixels, top_speed: Pixels) {
        let on_screen = player_x - self.x;
        if on_screen < WINDOW_LEFT {
            self.x = (self.x + (on_screen - WINDOW_LEFT).max(-top_speed)).max(self.left);
        } else if on_screen >= WINDOW_LEFT + WINDOW_WIDTH {
            self.x =
                (self.x + (on_screen - WINDOW_LEFT - WINDOW_WIDTH).min(top_speed)).min(self.right);
        }
    }

    /// Original quirk: only scrolling to the right has a top speed.
    fn follow_across(&mut self, player_x: Pixels) {
        let on_screen = player_x - self.x;
        let past_window = on_screen - WINDOW_LEFT - WINDOW_WIDTH;
        if on_screen.unsigned_lt(WINDOW_LEFT) {
            self.x = (player_x - WINDOW_LEFT).max(self.left);
        } else if !(on_screen - WINDOW_LEFT).within(WINDOW_WIDTH) {
            let step = if past_window.within(FAST) {
                past_window
            } else {
                FAST
            };
            self.x = (self.x + step).min(self.right);
        }
    }

    /// Tells whether it went round the level's top or bottom.
    fn scroll_down(&mut self, Chase { offset, limit }: Chase) -> bool {
        let by = offset.clamp(-limit, limit);
        if by == offset {
            self.y_subpixel = 0;
        }
        let y = self.y + by;
        let (limit, wraps) = match by.is_negative() {
            true if y <= self.top => (self.top, y <= WRAP_ABOVE),
            false if y >= self.bottom => (self.bottom, self.last_line.unsigned_lt(y)),
            _ => (y, false),
        };
        self.y = match wraps {
            true if by.is_negative() => self.wrapped(y),
            true => y - self.last_line - 1,
            false => limit,
        };
        wraps
    }
}

pub fn wrapped(y: Pixels) -> Pixels {
    px(y.raw().rem_euclid(WRAP_HEIGHT.raw()))
}

impl World {
    /// Tells whether the camera is running.
    pub(crate) fn follow_player(&mut self) -> bool {
        if self.camera.frozen {
            return false;
        }
        let (from, subpixel) = (self.camera.position(), self.camera.y_subpixel);
        if self.camera.held == 0 && self.session.zone != Zone::SkyChase {
            self.scroll();
        }
        self.camera.note_move(from);
        let dropped = subpixel - self.camera.y_subpixel;
        self.camera.moved.y -= Speed::from_raw(dropped.div_ceil(0x100) as i16);
        true
    }

    fn scroll(&mut self) {
        let mut player = self.player;
        if core::mem::take(&mut self.camera.lured) {
            player.body.move_to(self.camera.lure);
            // Original bug: the lure's speed is read from the queue of art.
            (player.airborne, player.rolling, player.body.ground_speed) =
                (false, false, self.inputs.art_destination);
            self.camera.gaze.lag = 0;
        }
        let x = self.followed_x(&player);
        if self.rules.cd.camera_leads {
            self.camera.keep_at_lead(x, self.cd.camera_lead);
        } else if self.rules.camera.limited_leftwards {
            self.camera
                .follow_across_evenly(x, px(self.rules.camera.top_speed));
        } else {
            self.camera.follow_across(x);
        }
        let chase = self.vertical_chase(&player);
        let scrolls = chase.is_some() || core::mem::take(&mut self.camera.bottom_moved);
        let went_round = scrolls && self.camera.scroll_down(chase.unwrap_or_default());
        if went_round && !self.rules.player.wraps_by_himself {
            self.player.body.y = wrapped(self.player.body.y);
        }
    }

    fn followed_x(&mut self, player: &Player) -> Pixels {
        let lag = player.camera_lag(self);
        if !lag.is_waiting() {
            return player.body.x;
        }
        let lag = *lag;
        let mask = if self.rules.player.shares_camera {
            i16::MAX
        } else {
            LEVEL_WIDTH_MASK
        };
        px(player.trail(self).ticks_ago(lag).x.raw() & mask)
    }

    /// Fixes where sprites are drawn from, and then does what each zone's scenery does to the camera.
    pub(crate) fn settle_view(&mut self) {
        let camera = &mut self.camera;
        camera.drawn_from = camera.position();
        match self.session.zone {
            Zone::SkyChase => {
                let from = camera.position();
                (camera.x, camera.y) = (from.x + camera.drift.x, from.y + camera.drift.y);
                camera.note_move(from);
            }
            _ if !camera.shaking => {}
            Zone::HillTop if camera.quaking => self.shake(),
            Zone::MysticCave | Zone::AquaticRuin => self.shake(),
            Zone::DeathEgg => {
                camera.shaking = !camera.shake_timer.runs_out();
                self.shake();
            }
            _ => {}
        }
    }

    fn shake(&mut self) {
        let place = usize::from(self.session.ticks % SHAKE_TICKS);
        let [down, across] = [place, place + 1].map(|it| px(self.content_byte(SHAKE, it).into()));
        self.camera.drawn_from = self.camera.drawn_from + Vec2::new(across, down);
    }

    /// `None` while the player is where the camera wants him.
    fn vertical_chase(&mut self, player: &Player) -> Option<Chase> {
        let fast = px(self.rules.camera.top_speed);
        let focus = player.gaze(self).focus;
        let mut on_screen = player.body.y - self.camera.y;
        if self.rules.player.wraps_by_himself && self.camera.wraps() {
            on_screen = self.camera.wrapped(on_screen);
        }
        on_screen += player.standing_y() - player.body.y;
        let (offset, limit) = if player.airborne {
            let below_window_top = on_screen + WINDOW_HALF_HEIGHT - focus;
            if (on_screen + WINDOW_HALF_HEIGHT).unsigned_lt(focus) {
                (below_window_top, fast)
            } else if below_window_top.within(WINDOW_HALF_HEIGHT * 2) {
                return None;
            } else {
                (below_window_top - WINDOW_HALF_HEIGHT * 2, fast)
            }
        } else if on_screen == focus {
            return None;
        } else if focus != FOCUS {
            (on_screen - focus, LOOKING)
        } else if player.body.ground_speed.abs().unsigned_lt(FAST_FROM) && !self.camera.hurried {
            (on_screen - focus, NORMAL)
        } else {
            (on_screen - focus, fast)
        };
        Some(Chase { offset, limit })
    }

    /// Moves the bottom limit towards where the level wants it.
    pub(crate) fn ease_camera_limit(&mut self) {
        let camera = &mut self.camera;
        if camera.next_bottom == camera.bottom {
            return;
        }
        if camera.next_bottom.unsigned_lt(camera.bottom) {
            if camera.next_bottom.unsigned_lt(camera.y) {
                camera.bottom = camera.y >> 1 << 1;
            }
            camera.bottom -= LIMIT_SPEED;
        } else {
            let at_limit = !(camera.y + LIMIT_SPEED_WHEN_FALLING).unsigned_lt(camera.bottom);
            camera.bottom += if at_limit && self.player.airborne {
                LIMIT_SPEED_WHEN_FALLING
            } else {
                LIMIT_SPEED
            };
        }
        camera.bottom_moved = true;
    }

    pub(crate) fn lock_camera_near_signpost(&mut self, has_signpost: bool) {
        let lock = self.camera.right - SIGNPOST_LOCK;
        if has_signpost && self.clock.running && self.camera.x >= lock {
            self.camera.left = lock;
        }
    }
}
