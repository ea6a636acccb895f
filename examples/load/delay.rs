//! A relay that makes a link on this machine as slow as a long one.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

/// Returns the address that leads to `server` with a round trip of `round_trip`.
pub async fn relay(server: SocketAddr, round_trip: Duration) -> Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        while let (Ok((near, _)), Ok(far)) =
            (listener.accept().await, TcpStream::connect(server).await)
        {
            let _only_slower_without = near.set_nodelay(true).and(far.set_nodelay(true));
            let ((from_near, to_near), (from_far, to_far)) = (near.into_split(), far.into_split());
            tokio::spawn(carry(from_near, to_far, round_trip / 2));
            tokio::spawn(carry(from_far, to_near, round_trip / 2));
        }
    });
    Ok(address)
}

async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, delay: Duration) {
    let (sender, mut under_way) = mpsc::unbounded_channel();
    let take = async move {
        let mut bytes = Vec::with_capacity(4096);
        while let Ok(1..) = from.read_buf(&mut bytes).await {
            let _other_end_has_gone = sender.send((Instant::now() + delay, bytes.split_off(0)));
        }
    };
    let deliver = async move {
        while let Some((due, bytes)) = under_way.recv().await {
            sleep_until(due).await;
            let _other_end_has_gone = to.write_all(&bytes).await;
        }
    };
    tokio::join!(take, deliver);
}
