//! `atc` on a real pseudo-terminal.
#![cfg(unix)]

use std::{
    io::{Read, Write},
    path::Path,
    process::Command,
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_theorycraft");

struct Player {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    settings: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

impl Player {
    fn start(home: &TempDir, program: impl AsRef<Path>, words: &str) -> Self {
        let pty = native_pty_system().openpty(size(80, 24)).unwrap();
        let settings = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(program.as_ref());
        command.args(words.split_whitespace());
        command.env("XDG_DATA_HOME", home.path());
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(read @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..read].to_vec()).is_ok()
            {}
        });
        let terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self {
            child,
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            output,
            terminal,
            settings,
        }
    }

    /// Types keys, and waits until the screen has `wanted` on it.
    fn until(&mut self, keys: &str, wanted: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        while !self.terminal.screen().contents().contains(wanted) {
            match self.output.recv_timeout(Duration::from_secs(30)) {
                Ok(bytes) => self.terminal.process(&bytes),
                Err(_) => panic!("{wanted:?} never came:\n{}", self.terminal.screen().contents()),
            }
        }
        self
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    fn ends_restored(&mut self) {
        assert!(self.child.wait().unwrap().success());
        self.output.iter().for_each(|bytes| self.terminal.process(&bytes));
        assert!(!self.terminal.screen().alternate_screen() && !self.terminal.screen().hide_cursor());
        assert_eq!(format!("{:?}", self.master.get_termios()), self.settings);
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

fn home() -> TempDir {
    tempfile::tempdir().unwrap()
}

fn scores(home: &TempDir) -> String {
    std::fs::read_to_string(home.path().join("theorycraft/atc/atc_score")).unwrap_or_default()
}

fn headless(home: &TempDir, words: &str) -> (Option<i32>, String) {
    let mut command = Command::new(BINARY);
    let done = command
        .args(words.split_whitespace())
        .env("XDG_DATA_HOME", home.path())
        .current_dir(home)
        .output()
        .unwrap();
    (done.status.code(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}

#[test]
fn a_lost_game_is_scored_restores_the_terminal_and_can_be_replayed() {
    let home = home();
    let mut player = Player::start(&home, BINARY, "atc -r -7");
    player.until("", "Time: 1 ").until("aa0\r", "a: altitude: 0000 feet");
    player
        .until(&"\r".repeat(20), "crashed on the ground.")
        .until("x ", "You made the top players list!")
        .ends_restored();
    assert_eq!(scores(&home).split(' ').skip(2).take(2).collect::<Vec<_>>(), ["default", "0"]);

    let mut watcher = Player::start(&home, BINARY, "atc replay");
    watcher
        .until("", "Update 1 of")
        .until("G", "crashed on the ground.")
        .until("g\x1b[C\x1b[C,", "Update 2 of");
    watcher.until("", "Paused").until("q", "").ends_restored();
}

#[test]
fn a_small_terminal_is_told_the_size_and_a_larger_one_is_redrawn() {
    let home = home();
    let mut player = Player::start(&home, BINARY, "atc --classic -r 1");
    player
        .until("", "Time: 1 ")
        .resize(70, 24)
        .until("", "needs 80 x 24")
        .resize(100, 30)
        .until("", "Ed James");
    assert_eq!(player.terminal.screen().contents().lines().nth(28).unwrap().find("ATC"), Some(81));
    player
        .until("\x1a\x03", "Really quit? (y/n)")
        .until("\r\r", "Time: 2 ")
        .until("\x03y", "planes safe")
        .ends_restored();
}

#[test]
fn a_hang_up_ends_the_game_and_games_that_end_together_both_count() {
    let home = home();
    let mut players = ["atc -g airstrip", "atc -g estuary"].map(|words| Player::start(&home, BINARY, words));
    players.iter_mut().for_each(|player| _ = player.until("", "Time: "));
    players.iter_mut().zip(["HUP", "TERM"]).for_each(|(player, signal)| _ = player.signal(signal));
    players.iter_mut().for_each(Player::ends_restored);
    assert!(scores(&home).contains(" airstrip ") && scores(&home).contains(" estuary "), "{}", scores(&home));
}

#[test]
fn the_timer_runs_and_waits_for_the_answer_to_the_quit_question() {
    let home = home();
    let field = home.path().join("quick");
    std::fs::write(&field, "update=1; newplane=99; width=30; height=21; exit: (0 9 d) (29 9 a);").unwrap();
    let mut player = Player::start(&home, BINARY, &format!("atc -g {}", field.display()));
    player
        .until("", "Time: ")
        .until("\x03", "Really quit?")
        .until("", "Time: 3 ")
        .until("y", "planes safe")
        .ends_restored();
    assert_eq!(scores(&home), "");
}

#[test]
fn through_a_link_named_atc_it_is_the_game_and_a_coached_one_is_not_scored() {
    let home = home();
    std::os::unix::fs::symlink(BINARY, home.path().join("atc")).unwrap();
    let mut player = Player::start(&home, home.path().join("atc"), "--coach -r1");
    player.until("", "Tab coach").until("\t", "Coach: type a").until("\x03y", "planes safe").ends_restored();
    assert_eq!(scores(&home), "");
}

#[test]
fn the_autopilots_keys_play_its_game() {
    let home = home();
    assert_eq!(
        headless(&home, "atc autopilot -g maelstrom -r 5 --planes 1 --layout azerty --keys keys").0,
        Some(0)
    );
    let keys = std::fs::read_to_string(home.path().join("keys")).unwrap();
    Player::start(&home, BINARY, "atc -g maelstrom -r 5 --layout azerty")
        .until("", "Time: ")
        .until(&keys, "Safe: 1");
}

#[test]
fn the_users_own_list_comes_first_and_the_flags_bundle() {
    let home = home();
    let folder = headless(&home, "atc -p").1;
    std::fs::write(Path::new(folder.trim()).join("Game_List"), "mine\r\nestuary\r\n").unwrap();
    let (status, text) = headless(&home, "atc -pls");
    assert!(text.starts_with(" #:  name") && text.ends_with(&folder) && status == Some(0), "{text}");
    assert!(
        text.contains(
            "available games:\n\tmine\n\testuary\n\tdefault\n\tmanual\n\tairstrip\n\ttwin-cities\n"
        ),
        "{text}"
    );
    assert_eq!(
        ["atc -?", "atc -u", "atc -x", "atc -r", "atc stray"].map(|words| headless(&home, words).0.unwrap()),
        [0, 0, 2, 2, 2]
    );
}

#[test]
fn check_shows_the_map_or_the_mistakes() {
    let home = home();
    std::fs::write(
        home.path().join("bad"),
        "update=1; newplane=1; width=9; height=9;\nexit: (0 4 a)\n(4 4 d);",
    )
    .unwrap();
    let (status, text) = headless(&home, "atc check bad");
    assert!(status == Some(1) && text.contains("bad:2:") && text.contains("bad:3:"), "{text}");
    let (status, text) = headless(&home, "atc check default");
    assert!(status == Some(0) && text.starts_with("7-----------------------0---"), "{text}");
}

#[test]
fn a_mistyped_field_is_refused_unless_the_game_is_classic() {
    let home = home();
    let (status, text) = headless(&home, "atc -g maelstorm");
    assert!(status == Some(1) && text.contains("Did you mean `maelstrom`?"), "{text}");
    Player::start(&home, BINARY, "atc --classic -g maelstorm")
        .until("", "Time: ")
        .until("\x03y", "planes safe")
        .ends_restored();
    assert!(scores(&home).contains(" default "));
}

#[test]
fn a_seed_that_would_be_read_only_in_part_is_refused_unless_the_game_is_classic() {
    let home = home();
    for words in ["atc -r 1,000", "atc -r lucky", "atc autopilot -r 1e3"] {
        let (status, text) = headless(&home, words);
        assert!(status == Some(1) && text.contains("not a whole number"), "{words}: {text}");
    }
    Player::start(&home, BINARY, "atc --classic -r 12abc")
        .until("", "Time: ")
        .until("\x03y", "planes safe")
        .ends_restored();
    assert!(headless(&home, "atc replay").1.contains("with seed 12,"));
}

const AIRSTRIP: &str = include_str!("../examples/atc/airstrip.field");

#[test]
fn a_field_with_lone_carriage_returns_plays_like_any_other() {
    let home = home();
    std::fs::write(home.path().join("old-mac"), AIRSTRIP.replace('\n', "\r")).unwrap();
    let (status, text) = headless(&home, "atc check old-mac");
    assert!(status == Some(0) && text.contains("carriage return"), "{text}");
    let keys = |field| headless(&home, &format!("atc autopilot -g {field} -r 1 --planes 5 --keys -"));
    assert_eq!(keys("old-mac"), keys("airstrip"));
}

#[test]
fn a_file_never_hides_a_listed_field_and_the_player_is_told_of_it() {
    let home = home();
    std::fs::write(home.path().join("default"), AIRSTRIP).unwrap();
    let (_, text) = headless(&home, "atc check default");
    assert!(text.contains("30 cells wide and 21 high") && text.contains("`./default`"), "{text}");
    assert_eq!(headless(&home, "atc check ./default"), headless(&home, "atc check airstrip"));
}

#[test]
fn a_misspelt_list_is_told_by_every_command() {
    let home = home();
    std::fs::write(home.path().join("mine"), AIRSTRIP.replace("airport:", "airprot:")).unwrap();
    for words in ["check mine", "autopilot -g mine --planes 1 --save game.json", "replay game.json"] {
        let (status, text) = headless(&home, &format!("atc {words}"));
        assert!(status == Some(0) && text.contains("Did you mean `airport`?"), "{words}: {text}");
    }
}

#[test]
fn a_score_and_a_replay_that_cannot_be_written_are_reported_and_leave_nothing_behind() {
    let home = home();
    let script = home.path().join("play.sh");
    std::fs::write(&script, format!("ulimit -f 0; exec '{BINARY}' atc -r 1")).unwrap();
    let mut player = Player::start(&home, "sh", &script.display().to_string());
    player.until("", "Time: ").until("\x03y", "atc_score").until("", "replays");
    assert_eq!(player.child.wait().unwrap().exit_code(), 1);
    let names = |folder| {
        let entries = std::fs::read_dir(home.path().join(folder)).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
        names.sort();
        names
    };
    assert_eq!(names("theorycraft/atc"), ["atc_score.lock", "replays"]);
    assert!(names("theorycraft/atc/replays").is_empty());
}

#[test]
fn every_lesson_is_finished_by_a_player_who_types_its_solution() {
    let solutions = [
        ("Leaving by an exit", "aa9 atte2 6"),
        ("Landing", "aa1 5 aa0 1"),
        ("Taking off", "aa9 1 atq 6 atte0 10"),
        ("Props and jets", "ba7 10 ba9 11"),
        ("A conflict", "aa7 7 aa9 9"),
        ("Beacons and delayed orders", "aa9 atx@b0 16"),
        ("Holding", "ac aa1 4 atd 2 aa0 1"),
        ("Fuel", "aa9 atc 4 atx 1"),
    ];
    let mut player = Player::start(&home(), BINARY, "atc learn");
    player
        .until("\t", "Type aa9 and Enter.")
        .until(&"\r".repeat(20), "only at its exit")
        .until(" ", "Safe: 0");
    for (title, solution) in solutions {
        let step = |step: &str| step.parse().map_or(format!("{step}\r"), |updates| "\r".repeat(updates));
        player.until("", title).until(&String::from_iter(solution.split(' ').map(step)), "Well done");
        player.until(" ", if title == "Fuel" { "the last lesson" } else { "Safe: 0" });
    }
    player.ends_restored();
}

#[test]
fn a_lost_game_is_reviewed_and_played_on_from_its_last_chance_with_no_score() {
    let home = home();
    let mut player = Player::start(&home, BINARY, "atc -g estuary -r 3");
    player.until("", "Time: 1 ").until(&"\r".repeat(200), "Shift-R").until("R", "This would have worked");
    let scored = scores(&home);
    player.until("p", "Paused").until("\t", "Coach: type").until("\x03y", "The seed was 3").ends_restored();
    assert_eq!(scores(&home), scored);
    assert_eq!(std::fs::read_dir(home.path().join("theorycraft/atc/replays")).unwrap().count(), 2);
}

#[test]
fn a_saved_rescue_outlasts_the_loss_and_a_game_that_was_not_lost_has_no_review() {
    let home = home();
    headless(&home, "examples lost-game --save lost.json");
    let json = |words| serde_json::from_str::<serde_json::Value>(&headless(&home, words).1).unwrap();
    let review = json("atc review lost.json --save rescue.json --format json");
    let rescue = json("atc replay rescue.json --format json");
    assert!(review["last_chance"].as_u64() < review["updates"].as_u64() && rescue["loss"].is_null());
    assert!(rescue["updates"].as_u64().unwrap() >= review["updates"].as_u64().unwrap() + 50);
    assert_eq!(headless(&home, "atc review rescue.json").0, Some(1));
}
