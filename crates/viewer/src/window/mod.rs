//! The glue between an [`App`] and the desktop: winit, pixels, the gamepads and the clipboard.

mod sound;

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gilrs::{Axis, EventType, Gilrs};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

use crate::app::{App, HEIGHT, WIDTH};
use sound::Sound;

/// Often enough that each frame is shown within a few milliseconds of its time.
const WAKE: Duration = Duration::from_millis(3);
const STICK_TRAVEL: f32 = 0.5;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

struct Glue<'a> {
    app: &'a mut App,
    note: fn(String),
    screen: Option<(Arc<Window>, Pixels<'static>)>,
    sound: Option<Sound>,
    gamepads: Option<Gilrs>,
    clipboard: Option<arboard::Clipboard>,
    pointer: (f32, f32),
    last_update: Instant,
    title: String,
    failure: Option<String>,
}

/// Runs until the window is closed or the program is interrupted. Returns how often the sound ran
/// dry, if there was a device for it.
pub fn run(app: &mut App, note: fn(String)) -> Result<Option<u64>, String> {
    let event_loop = EventLoop::new().map_err(|_| {
        "there is no display to open a window on. Run this on a desktop (on Linux, with DISPLAY set), or \
         see the run in a browser with `lockstep replay --report FILE.html`"
    })?;
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))
        .map_err(|error| error.to_string())?;
    let sound = Sound::open().map_err(|cause| {
        app.tell_too(format!(
            "Playing in silence: no sound device opens ({cause})"
        ))
    });
    let mut glue = Glue {
        app,
        note,
        screen: None,
        sound: sound.ok(),
        gamepads: Gilrs::new().ok(),
        clipboard: None,
        pointer: (0.0, 0.0),
        last_update: Instant::now(),
        title: String::new(),
        failure: None,
    };
    event_loop
        .run_app(&mut glue)
        .map_err(|error| error.to_string())?;
    glue.failure
        .map_or(Ok(glue.sound.map(|sound| sound.speaker().underruns())), Err)
}

fn open_screen(
    event_loop: &ActiveEventLoop,
) -> Result<(Arc<Window>, Pixels<'static>), Box<dyn Error>> {
    let size = LogicalSize::new(WIDTH, HEIGHT);
    let attributes = Window::default_attributes()
        .with_title("Lockstep")
        .with_inner_size(size)
        .with_min_inner_size(size);
    let window = Arc::new(event_loop.create_window(attributes)?);
    let surface = SurfaceTexture::new(
        window.inner_size().width,
        window.inner_size().height,
        window.clone(),
    );
    // Waiting for the monitor would tie the console's pace to it.
    let mut pixels = PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, surface)
        .enable_vsync(false)
        .build()?;
    pixels.set_scaling_mode(ScalingMode::Fill);
    Ok((window, pixels))
}

impl Glue<'_> {
    fn key(&mut self, name: &str, is_down: bool) {
        if is_down {
            self.app.press(name)
        } else {
            self.app.release(name)
        }
    }

    fn read_gamepads(&mut self) {
        while let Some(event) = self.gamepads.as_mut().and_then(Gilrs::next_event) {
            let name = |button| format!("Pad{button:?}").replace("DPad", "");
            match event.event {
                EventType::ButtonPressed(button, _) => self.key(&name(button), true),
                EventType::ButtonReleased(button, _) => self.key(&name(button), false),
                EventType::AxisChanged(axis @ (Axis::LeftStickX | Axis::LeftStickY), value, _) => {
                    let [less, more] = if axis == Axis::LeftStickX {
                        ["PadLeft", "PadRight"]
                    } else {
                        ["PadDown", "PadUp"]
                    };
                    self.key(less, value < -STICK_TRAVEL);
                    self.key(more, value > STICK_TRAVEL);
                }
                EventType::Disconnected => self.app.release_all(),
                _ => {}
            }
        }
    }

    /// Without a clipboard, the text goes to a file.
    fn copy(&mut self, text: &str) {
        self.clipboard = self
            .clipboard
            .take()
            .or_else(|| arboard::Clipboard::new().ok());
        if self
            .clipboard
            .as_mut()
            .is_none_or(|clipboard| clipboard.set_text(text).is_err())
        {
            self.app.save("wiki", "txt", text.as_bytes());
        }
    }
}

impl ApplicationHandler for Glue<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match open_screen(event_loop) {
            Ok(screen) => (self.screen, self.last_update) = (Some(screen), Instant::now()),
            Err(cause) => {
                self.failure = Some(format!(
                    "the window cannot be opened: {cause}. It needs a Vulkan, Metal, Direct3D or OpenGL driver; \
                     on Debian, mesa-vulkan-drivers has one that works without a graphics card"
                ));
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((window, pixels)) = &mut self.screen else {
            return;
        };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            // This fails only for a minimised window, which has no size.
            WindowEvent::Resized(size) => _ = pixels.resize_surface(size.width, size.height),
            WindowEvent::RedrawRequested => {
                pixels
                    .frame_mut()
                    .copy_from_slice(self.app.draw().pixels.as_flattened());
                if let Err(cause) = pixels.render() {
                    self.failure = Some(format!("the window cannot be drawn: {cause}"));
                    event_loop.exit();
                }
                if self.title != self.app.title() {
                    self.title = self.app.title();
                    window.set_title(&format!("Lockstep: {}", self.title));
                }
            }
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                if let PhysicalKey::Code(code) = event.physical_key {
                    let name = format!("{code:?}");
                    let short = ["Key", "Digit", "Arrow"]
                        .iter()
                        .find_map(|kind| name.strip_prefix(kind));
                    self.key(short.unwrap_or(&name), event.state.is_pressed());
                }
            }
            WindowEvent::Focused(false) => self.app.release_all(),
            WindowEvent::CursorMoved { position, .. } => self.pointer = position.into(),
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => {
                if let Ok((x, y)) = pixels.window_pos_to_pixel(self.pointer) {
                    self.app.click(x as i32, y as i32);
                }
            }
            WindowEvent::MouseWheel { delta, .. } => self.app.scroll(match delta {
                MouseScrollDelta::LineDelta(_, lines) => (-3.0 * lines) as i32,
                MouseScrollDelta::PixelDelta(by) => (-by.y / 4.0) as i32,
            }),
            WindowEvent::DroppedFile(path) => self.app.drop_file(&path),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if IS_INTERRUPTED.load(Ordering::Relaxed) {
            event_loop.exit();
        }
        self.read_gamepads();
        let (now, mut samples) = (Instant::now(), Vec::new());
        let is_playing = self.app.update(
            now - std::mem::replace(&mut self.last_update, now),
            &mut samples,
        );
        match &self.sound {
            Some(sound) if is_playing => sound.speaker().push(&samples),
            Some(sound) => sound.speaker().rest(),
            None => {}
        }
        if let Some(text) = self.app.take_clipboard() {
            self.copy(&text);
        }
        self.app.take_notes().into_iter().for_each(self.note);
        if let Some((window, _)) = self.screen.as_ref().filter(|_| self.app.has_changed()) {
            window.request_redraw();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(now + WAKE));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.screen = None;
    }
}
