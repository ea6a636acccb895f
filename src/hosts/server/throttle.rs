//! A socket that is read only so fast. This bounds every kind of flood at once: keys, resizes, and
//! messages that a protocol answers by itself.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::time::{Sleep, sleep};

use crate::services::Allowance;

/// A key is about 40 bytes once it is encrypted, so this is far more than anyone types.
const BYTES_A_SECOND: f64 = 8192.0;
const BURST_BYTES: f64 = 65536.0;

/// `stream`, sending each write at once, and the bytes that may still be read from it.
pub(crate) fn throttled(
    stream: TcpStream,
) -> (impl AsyncRead + Unpin, OwnedWriteHalf, Arc<Allowance>) {
    let _only_slower_without = stream.set_nodelay(true);
    let (reader, writer) = stream.into_split();
    let reader = Throttled::new(reader);
    let bytes = Arc::clone(&reader.bytes);
    (reader, writer, bytes)
}

struct Throttled<R> {
    reader: R,
    bytes: Arc<Allowance>,
    rest: Option<Pin<Box<Sleep>>>,
}

impl<R> Throttled<R> {
    fn new(reader: R) -> Throttled<R> {
        Throttled {
            reader,
            bytes: Arc::new(Allowance::new(BYTES_A_SECOND, BURST_BYTES)),
            rest: None,
        }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Throttled<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(rest) = &mut self.rest {
            ready!(rest.as_mut().poll(context));
            self.rest = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(context, buffer))?;
        let overdraft = self.bytes.spend((buffer.filled().len() - before) as f64);
        self.rest = (!overdraft.is_zero()).then(|| Box::pin(sleep(overdraft)));
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio::io::{AsyncReadExt, repeat};
    use tokio::time::Instant;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_burst_passes_at_once_and_more_has_to_wait() {
        let (mut flood, began) = (Throttled::new(repeat(b'w')), Instant::now());
        flood.read_exact(&mut [0; 65536]).await.unwrap();
        flood.read_exact(&mut vec![0; 81920]).await.unwrap();
        assert_eq!(began.elapsed(), Duration::ZERO);
        flood.read_u8().await.unwrap();
        assert!(began.elapsed() > Duration::from_secs(5));
    }
}
