//! `serve`, from a client on loopback.

mod common;

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use common::{json, run};
use serde_json::{Value, json};

const RAID: &str = include_str!("../examples/battle/ogame-raid.toml");
const JSON: &str = "Content-Type: application/json";

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start() -> Self {
        Self::start_by(Command::new(env!("CARGO_BIN_EXE_theorycraft")))
    }

    fn start_by(mut command: Command) -> Self {
        let mut process =
            command.args(["serve", "--port", "0", "--no-open"]).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { address: line.split_once("http://").unwrap().1.into(), process }
    }

    /// HTTP/1.0 has no chunks to take apart.
    fn send(&self, target: &str, headers: &str, body: &[u8]) -> TcpStream {
        let host =
            if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let length = if headers.contains("Length:") {
            String::new()
        } else {
            format!("Content-Length: {}\r\n", body.len())
        };
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(
                &[format!("{target} HTTP/1.0\r\n{host}{length}{headers}\r\n\r\n").as_bytes(), body].concat(),
            )
            .unwrap();
        stream
    }

    fn ask(&self, question: &str, keys: &Value) -> (u16, Value) {
        let (status, _, body) =
            reply(self.send(&format!("POST /api/{question}"), JSON, keys.to_string().as_bytes()));
        (status, serde_json::from_str(&body).unwrap())
    }

    /// Whether a small question gets this status within 20 seconds.
    fn comes_to(&self, status: u16) -> bool {
        (0..400).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            self.ask("examples", &json!({})).0 == status
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// The status, the headers and the body.
fn reply(mut stream: TcpStream) -> (u16, String, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), head.into(), body.into())
}

#[test]
fn the_figures_are_the_command_lines() {
    let (server, war, route) = (
        Server::start(),
        include_str!("../examples/battle/ferion-campaign.toml"),
        include_str!("../examples/openttd/town-bus.toml"),
    );
    let duel = "rules = 'ogame'\nattacker.units = [{ name = 'cruiser', count = 9 }]\ndefender.units = [{ name = 'light laser', count = 20 }]";
    let cases = [
        ("battle/odds", json!({ "scenario": RAID, "runs": 500, "seed": "7" }), "- --runs 500 --seed 7", RAID),
        ("battle/plan", json!({ "scenario": duel, "seed": 7, "win": 0.9 }), "- --seed 7 --win 0.9", duel),
        (
            "battle/sweep",
            json!({ "scenario": RAID, "vary": ["attacker.cruiser=60,70"], "runs": 50, "seed": 7 }),
            "- --vary attacker.cruiser=60,70 --runs 50 --seed 7",
            RAID,
        ),
        (
            "battle/campaign",
            json!({ "campaign": war, "viewer": "Bors", "seed": 7 }),
            "- --as Bors --seed 7",
            war,
        ),
        (
            "openttd/income",
            json!({ "cargo": "coal", "transfers": [[20, 9]] }),
            "--cargo coal --transfers 20:9",
            "",
        ),
        ("openttd/route", json!({ "route": route, "runs": 2, "seed": 7 }), "- --runs 2 --seed 7", route),
        (
            "atc/autopilot",
            json!({ "field": "estuary", "seed": 7, "planes": 30 }),
            "-g estuary -r 7 --planes 30",
            "",
        ),
    ];
    for (question, keys, flags, input) in cases {
        let ((status, answer), expected) =
            (server.ask(question, &keys), json(&format!("{} {flags}", question.replace('/', " ")), input));
        assert_eq!(status, 200, "{answer}");
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&answer[key], value, "{key} of {question}"));
    }
}

#[test]
fn a_mistake_has_the_path_of_the_key_at_fault() {
    let scenario = json!({ "rules": "ogame", "attacker": { "units": [{ "name": "bomber", "count": 1 }, { "name": "cruiser", "count": -1 }] } });
    let (status, answer) = Server::start().ask("battle/odds", &json!({ "scenario": scenario }));
    assert_eq!(
        (status, &answer["error"]["path"]),
        (422, &json!(["scenario", "attacker", "units", 1, "count"]))
    );
}

#[test]
fn another_sites_request_is_refused_and_the_page_has_a_strict_policy() {
    let server = Server::start();
    let status =
        |headers: &str| reply(server.send("POST /api/examples", &format!("{JSON}\r\n{headers}"), b"{}")).0;
    let port = server.address.rsplit_once(':').unwrap().1;
    assert_eq!(
        [status(&format!("Origin: http://{}", server.address)), status(&format!("Host: localhost:{port}"))],
        [200; 2]
    );
    for headers in [
        format!("Host: other.test:{port}"),
        "Host: localhost".into(),
        "Origin: http://other.test".into(),
        "Origin: null".into(),
    ] {
        assert_eq!(status(&headers), 403, "{headers}");
    }
    assert_eq!(reply(server.send("POST /api/examples", "Content-Type: text/plain", b"{}")).0, 415);
    let (status, head, _) = reply(server.send("GET /", "Accept: */*", b""));
    assert!(
        status == 200 && head.contains("default-src 'none'; script-src 'self';") && !head.contains("unsafe"),
        "{head}"
    );
}

#[test]
fn no_request_names_a_file() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let path = folder.path().join("mine.svg");
    std::fs::write(&path, "[[designs]]").unwrap();
    let requests = [
        ("openttd/income", json!({ "plot": path })),
        ("openttd/income", json!({ "batch": path })),
        ("openttd/plan", json!({ "save": "examples/openttd/neglected-company.sav" })),
        ("battle/odds", json!({ "scenario": format!("designs_file = '{}'\n{RAID}", path.display()) })),
        ("atc/autopilot", json!({ "field": "examples/atc/default.field" })),
    ];
    requests.iter().for_each(|(question, keys)| assert_eq!(server.ask(question, keys).0, 422, "{keys}"));
    assert_eq!(reply(server.send("GET /../Cargo.toml", "Accept: */*", b"")).0, 404);
}

#[test]
fn a_body_past_its_limit_is_refused_before_it_is_sent() {
    let server = Server::start();
    for (kind, limit) in [(JSON, 4 << 20), ("Content-Type: application/octet-stream", 256 << 20)] {
        let (status, _, body) = reply(server.send(
            "POST /api/openttd/advise",
            &format!("{kind}\r\nContent-Length: {}", limit + 1),
            b"",
        ));
        assert!(status == 413 && body.contains(&format!("limit of {} MiB", limit >> 20)), "{body}");
    }
}

#[test]
fn of_fifty_clients_the_last_are_told_busy_and_work_stops_when_they_leave() {
    let (server, endless) =
        (Server::start(), json!({ "scenario": RAID, "runs": 1_000_000_000_000_u64 }).to_string());
    let status =
        |stream: &TcpStream| BufReader::new(stream).lines().next().unwrap().unwrap()[9..12].to_owned();
    let clients: Vec<_> = (0..50)
        .map(|_| {
            server.send(
                "POST /api/battle/odds",
                &format!("{JSON}\r\nAccept: application/x-ndjson"),
                endless.as_bytes(),
            )
        })
        .collect();
    assert_eq!(clients.iter().filter(|client| status(client) == "200").count(), 32);
    let (code, answer) = server.ask("examples", &json!({}));
    assert_eq!((code, &answer["error"]["code"]), (503, &json!("busy")));
    drop(clients);
    // The endless jobs would hold every place for a minute.
    assert!(server.comes_to(200));
}

#[test]
fn work_stops_when_a_client_that_wants_no_progress_leaves() {
    let server = Server::start();
    let exits = String::from_iter((1..200).map(|y| format!("(0 {y} d)")));
    let huge_field = format!("update = 1; newplane = 1; width = 255; height = 255; exit: {exits};");
    for (question, keys) in
        [("atc/autopilot", json!({ "planes": 1_000_000_000 })), ("atc/check", json!({ "field": huge_field }))]
    {
        let send = |_| server.send(&format!("POST /api/{question}"), JSON, keys.to_string().as_bytes());
        let clients = Vec::from_iter((0..40).map(send));
        assert!(server.comes_to(503), "{question}");
        drop(clients);
        assert!(server.comes_to(200), "{question}");
    }
}

#[test]
fn every_error_has_a_code() {
    let server = Server::start();
    let file = "Content-Type: application/octet-stream";
    for (target, headers, body, status, code) in [
        ("GET /nothing", JSON, "", 404, "unknown_name"),
        ("GET /examples/nothing", JSON, "", 404, "unknown_name"),
        ("GET /examples/%ff", JSON, "", 404, "unknown_name"),
        ("GET /", "Origin: null", "", 403, "bad_request"),
        ("GET /api/examples", JSON, "", 405, "bad_request"),
        ("POST /examples/airstrip", JSON, "", 405, "bad_request"),
        ("POST /", JSON, "", 405, "bad_request"),
        ("POST /api/examples", "Content-Type: text/plain", "{}", 415, "bad_request"),
        ("POST /api/examples", &format!("{JSON}\r\nContent-Length: 9999999"), "", 413, "limit"),
        ("POST /api/examples", JSON, "[", 400, "syntax"),
        ("POST /api/atc/replay?keys=[", file, "", 400, "syntax"),
        ("POST /api/atc/replay", file, "junk", 422, "wrong_file"),
        ("POST /api/atc/fields", JSON, r#"{"colour": 1}"#, 422, "unknown_key"),
        ("POST /api/nothing", JSON, "{}", 422, "unknown_question"),
        ("POST /api/%ff", JSON, "{}", 422, "unknown_question"),
    ] {
        let (actual, _, text) = reply(server.send(target, headers, body.as_bytes()));
        let error = serde_json::from_str::<Value>(&text).expect(target);
        assert_eq!((actual, &error["error"]["code"]), (status, &json!(code)), "{target}");
    }
}

#[cfg(target_os = "linux")]
fn server_within(kibibytes: u64) -> Server {
    let mut shell = Command::new("sh");
    let line = format!(r#"ulimit -v {kibibytes} && exec "$0" "$@""#);
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_theorycraft")]);
    Server::start_by(shell)
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_ulimit_leaves_no_room_for_is_refused_before_it_is_sent() {
    let headers = format!("Content-Type: application/octet-stream\r\nContent-Length: {}", 200 << 20);
    let (status, _, body) = reply(server_within(1_000_000).send("POST /api/battle/replay", &headers, b""));
    assert!(status == 422 && body.contains(r#""code":"memory""#), "{body}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_request_whose_values_would_not_fit_in_memory_is_refused() {
    let server = server_within(1_000_000);
    let lists = format!(r#"{{"field": [{}0]}}"#, "[[[0]]],".repeat(500_000));
    let (status, _, body) = reply(server.send("POST /api/atc/check", JSON, lists.as_bytes()));
    assert!(status == 422 && body.contains(r#""code":"memory""#), "{body}");
    assert_eq!(server.ask("examples", &json!({})).0, 200);
}

#[test]
#[cfg(target_os = "linux")]
fn battles_that_fit_in_memory_only_one_at_a_time_are_all_fought() {
    // The satellites need over 300 MiB, and the turret ends the battle in its first round.
    let scenario = json!({
        "rules": "ogame",
        "attacker": { "units": [{ "name": "light fighter", "count": 1 }] },
        "defender": { "units": [
            { "name": "solar satellite", "count": 15_000_000 },
            { "name": "plasma turret", "count": 1 },
        ] },
    });
    let server = server_within(1_200_000);
    let keys = json!({ "scenario": scenario, "trial": 0 }).to_string();
    for client in [(); 8].map(|()| server.send("POST /api/battle/fight", JSON, keys.as_bytes())) {
        let (status, _, body) = reply(client);
        assert_eq!(status, 200, "{body}");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start();
    let port = server.address.rsplit_once(':').unwrap().1;
    let done = run(&format!("serve --port {port} --no-open"), "");
    assert!(done.status == Some(1) && done.err.contains(&format!("Port {port} is in use")), "{}", done.err);
}
