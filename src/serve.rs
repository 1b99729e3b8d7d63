//! `serve`.

use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
};

use diagnostic::Diagnostic;

use crate::{
    failure::{self, Result},
    output,
};

/// Open a page in your browser that does all of this with forms and pictures
#[derive(clap::Args)]
#[command(after_help = "Example:\n  theorycraft serve")]
pub(crate) struct Args {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value_t = 7477)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Do not start a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let address = SocketAddr::new(self.host, self.port);
        exposure(address).into_iter().for_each(failure::warn);
        let failed = |error: std::io::Error| match error.kind() {
            ErrorKind::AddrInUse => Diagnostic::new(format!("port {} is in use", self.port)).hint(format!(
                "see whether theorycraft already runs at http://{address}, or choose another port with --port"
            )),
            _ => Diagnostic::new(format!("cannot listen on {address}: {error}"))
                .hint("check --host and --port"),
        };
        let listener = TcpListener::bind(address).map_err(failed)?;
        let host = if self.host.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.host };
        let url = format!("http://{}", SocketAddr::new(host, listener.local_addr().map_err(failed)?.port()));
        output::print(&format!("theorycraft is at {url}\nCtrl-C stops it.\n"))?;
        if !self.no_open && open::that_detached(&url).is_err() {
            failure::warn(Diagnostic::new("no browser could be started").hint("open that address yourself"));
        }
        Ok(web::serve(listener).map_err(failed)?)
    }
}

fn exposure(address: SocketAddr) -> Option<Diagnostic> {
    let warning =
        format!("anyone who can reach {address} can use the page and your processor, with no password");
    (!address.ip().is_loopback())
        .then(|| Diagnostic::new(warning).hint("leave out --host to keep it to this computer"))
}

#[test]
fn only_an_address_beyond_this_computer_gets_a_warning() {
    let warns = |address: &str| exposure(address.parse().unwrap()).is_some();
    assert_eq!(["127.0.0.1:1", "[::1]:1", "0.0.0.0:1"].map(warns), [false, false, true]);
}
