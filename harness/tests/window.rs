//! The real window, under Xvfb. Without `Xvfb`, `xdotool` and `xwd`, these are skipped.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::Duration;

use lockstep_testkit::{Failed, run, trial};

const LOCKSTEP: &str = env!("CARGO_BIN_EXE_lockstep");
/// The colour of the player's sensors, as `xwd` stores it.
const SENSOR: [u8; 3] = [0, 240, 255];

/// Ends with the test, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn command(program: &str, arguments: &str, folder: &Path, display: &str) -> Command {
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdout(Stdio::piped());
    command.env("DISPLAY", display).env("LOCKSTEP_ROMS", folder);
    // No sound device, whatever this computer has.
    command.env("ALSA_CONFIG_PATH", "/dev/null");
    command
}

fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> Result<T, Failed> {
    let found = (0..600).find_map(|_| {
        std::thread::sleep(Duration::from_millis(200));
        look()
    });
    found.ok_or_else(|| format!("waited in vain for {what}").into())
}

/// The leftmost column of the game's picture that has a sensor in it.
fn player_in(xwd: &[u8]) -> Option<usize> {
    let field = |at: usize| Some(u32::from_be_bytes(*xwd.get(at * 4..)?.first_chunk()?) as usize);
    let rows = xwd.get(field(0)? + 12 * field(19)?..)?.chunks(field(12)?);
    rows.filter_map(|row| {
        row.chunks(4)
            .take(640)
            .position(|pixel| pixel[..3] == SENSOR)
    })
    .min()
}

fn pixels_of(path: &Path) -> Result<Vec<u8>, Failed> {
    let mut decoder = png::Decoder::new(BufReader::new(std::fs::File::open(path)?));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or("too large")?];
    reader.next_frame(&mut pixels)?;
    Ok(pixels)
}

/// The server, and its display.
fn xvfb(folder: &Path) -> Result<(Running, String), Failed> {
    let mut server =
        Running(command("Xvfb", "-displayfd 1 -screen 0 980x552x24", folder, "").spawn()?);
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().ok_or("no pipe")?).read_line(&mut number)?;
    Ok((server, format!(":{}", number.trim())))
}

/// Presses Ctrl-C, and returns what `--json` prints.
fn interrupt(mut window: Running) -> Result<serde_json::Value, Failed> {
    Command::new("kill")
        .args(["-INT", &window.0.id().to_string()])
        .status()?;
    let end = serde_json::from_reader(window.0.stdout.as_mut().ok_or("no pipe")?)?;
    assert!(window.0.wait()?.success());
    Ok(end)
}

fn keys_move_the_player_and_the_recording_replays(_: ()) -> Result<(), Failed> {
    let sandbox = tempfile::tempdir()?;
    let folder = sandbox.path();
    let (_server, display) = xvfb(folder)?;
    let tool = |program, arguments: &str| command(program, arguments, folder, &display).output();
    let player = || player_in(&tool("xwd", "-root -silent").ok()?.stdout);

    let play = "play --level lake --record run.csv --json";
    let window = Running(command(LOCKSTEP, play, folder, &display).spawn()?);
    let start = eventually("the player to appear", player)?;
    tool(
        "xdotool",
        "search --name Lockstep windowfocus --sync keydown Right",
    )?;
    eventually("the player to move", || {
        player().filter(|&x| x > start + 40)
    })?;
    // Pause, turn the boxes off, and save a screenshot.
    tool("xdotool", "keyup Right key space 2 3 4 F12")?;
    let shown = eventually("the screenshot", || {
        pixels_of(&folder.join("screenshot-1.png")).ok()
    })?;
    let end = interrupt(window)?;
    assert!(end["sound_underruns"].is_null());

    let replay = format!(
        "replay demo run.csv --level lake --frames {} --screenshot again.png",
        end["frames"]
    );
    assert!(tool(LOCKSTEP, &replay)?.status.success());
    assert!(
        shown == pixels_of(&folder.join("again.png"))?,
        "the recording plays to another picture"
    );
    Ok(())
}

/// Holds a PSG tone of 440.4 Hz.
fn humming_rom() -> Vec<u8> {
    let mut rom = vec![0; 0x200];
    rom[..8].copy_from_slice(&[0, 0xFF, 0xFE, 0, 0, 0, 2, 0]);
    rom[0x100..0x104].copy_from_slice(b"SEGA");
    for byte in [0x8E, 0x0F, 0x90] {
        rom.extend([0x13, 0xFC, 0, byte, 0, 0xC0, 0, 0x11]); // move.b #byte,$C00011
    }
    rom.extend([0x60, 0xFE]); // bra to itself
    rom
}

fn a_tone_reaches_the_sound_device_at_its_pitch(_: ()) -> Result<(), Failed> {
    const RATE: usize = 48_000;
    let sandbox = tempfile::tempdir()?;
    let folder = sandbox.path();
    let (_server, display) = xvfb(folder)?;
    std::fs::write(folder.join("hum.bin"), humming_rom())?;
    let file = "{ type file; file out.raw; slave.pcm { type null } }";
    let device = format!(
        "pcm.default {{ type plug; slave {{ format S16_LE; rate {RATE}; channels 2; pcm {file} }} }}"
    );
    std::fs::write(folder.join("alsa.conf"), device)?;
    let mut play = command(LOCKSTEP, "play hum.bin --json", folder, &display);
    let window = Running(
        play.env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
            .spawn()?,
    );

    let mut waves = eventually("a thousand waves", || {
        let sound = std::fs::read(folder.join("out.raw")).ok()?;
        let is_low: Vec<_> = sound
            .chunks_exact(4)
            .map(|sample| sample[1] >= 0x80)
            .collect();
        let rises: Vec<_> = (1..is_low.len())
            .filter(|&at| is_low[at - 1] && !is_low[at])
            .collect();
        let waves: Vec<_> = rises.windows(11).map(|ten| ten[10] - ten[0]).collect();
        (waves.len() > 1000).then_some(waves)
    })?;
    // The median, so that a gap on a busy computer does not count.
    waves.sort();
    let pitch = (10 * RATE) as f64 / waves[waves.len() / 2] as f64;
    assert!((pitch - 440.4).abs() < 3.0, "{pitch} Hz");
    assert!(interrupt(window)?["sound_underruns"].is_u64());
    Ok(())
}

fn no_display_is_explained(_: ()) -> Result<(), Failed> {
    let sandbox = tempfile::tempdir()?;
    let output = command(LOCKSTEP, "play", sandbox.path(), "")
        .env_remove("DISPLAY")
        .output()?;
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr)?.contains("no display"));
    Ok(())
}

fn main() -> ExitCode {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_installed =
        |tool: &&str| std::env::split_paths(&path).any(|folder| folder.join(tool).is_file());
    let tools = ["Xvfb", "xdotool", "xwd", "kill"]
        .iter()
        .all(is_installed)
        .then_some(());
    run(vec![
        trial(
            "keys_move_the_player_and_the_recording_replays",
            tools,
            keys_move_the_player_and_the_recording_replays,
        ),
        trial(
            "a_tone_reaches_the_sound_device_at_its_pitch",
            tools,
            a_tone_reaches_the_sound_device_at_its_pitch,
        ),
        trial(
            "no_display_is_explained",
            cfg!(target_os = "linux").then_some(()),
            no_display_is_explained,
        ),
    ])
}
