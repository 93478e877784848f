//! `keymove serve`.

use std::{
    env,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    num::NonZeroUsize,
    time::Duration,
};

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use keymove::ops::{Host, args::LibraryArgs};
use keymove_server::{Settings, serve};

use crate::{
    args::{ProgramArgs, RatingArgs, parse_seconds},
    console,
    destination::Destination,
    interrupt::{self, Listener},
    job::Outcome,
};

#[derive(Args)]
pub struct ServeArgs {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,

    /// The address to listen on. Any but loopback lets others in, with no password but for the library
    #[arg(long, value_name = "ADDRESS", alias = "bind", default_value = "127.0.0.1", value_parser = parse_address)]
    host: IpAddr,

    /// Answer to this name too, as behind a proxy
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,

    /// How many jobs may run at once
    #[arg(long, value_name = "N", default_value = "8")]
    max_jobs: NonZeroUsize,

    /// The largest body of a request, once it is decompressed
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = value_parser!(u16).range(1..=4000))]
    max_body: u16,

    /// The most time for one record
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    time_limit: Duration,

    /// The most time for one job
    #[arg(long, value_name = "SECONDS", default_value = "1800", value_parser = parse_seconds)]
    max_time: Duration,

    /// How many threads each job has [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The library's routes need `Authorization: Bearer TOKEN`. Without one they answer only on loopback [default: $KEYMOVE_TOKEN]
    #[arg(long, value_name = "TOKEN", help_heading = "Library")]
    token: Option<String>,

    #[command(flatten)]
    library: LibraryArgs,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    engine: ProgramArgs,
}

fn parse_address(text: &str) -> Result<IpAddr, std::net::AddrParseError> {
    if text == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { text.parse() }
}

impl ServeArgs {
    pub fn run(self) -> Result<Outcome> {
        const A_YEAR: Duration = Duration::from_secs(365 * 86_400);
        let mut settings = Settings::new(self.rating.rater()?, self.engine.choice()?);
        (settings.most_jobs, settings.hosts) = (self.max_jobs.get(), self.allow_host);
        settings.largest_body = usize::from(self.max_body) << 20;
        (settings.record_time, settings.job_time) =
            (self.time_limit.min(A_YEAR), self.max_time.min(A_YEAR));
        settings.player_rating = self.rating.player_rating();
        settings.threads = self.threads.unwrap_or(settings.threads);
        settings.library = self.library.path(&[], &Host::default()).ok();
        settings.token = self.token.or(env::var("KEYMOVE_TOKEN").ok()).filter(|it| !it.is_empty());
        let address = SocketAddr::new(self.host, self.port);
        let listener = TcpListener::bind(address)
            .with_context(|| format!("cannot listen on {address} (--port names another)"))?;
        if !self.host.is_loopback() {
            console::warning(
                "this is not a loopback address: anyone who can reach it can use the server, with no password",
            );
        }
        let _listener = Listener::new();
        let (url, engine) =
            (format!("http://{}/", listener.local_addr()?), settings.engine.engine().name());
        Destination::open(None, &[])?
            .deliver(format!("Keymove is at {url} with {engine}. Ctrl-C ends it.\n"), true)?;
        serve(listener, settings, interrupt::has_come)?;
        Ok(Outcome::AllDone)
    }
}
