//! Whom the HTTP client trusts at an `https://` URL.

use std::io;
use std::sync::{Arc, LazyLock};

use hyper_rustls::HttpsConnector;
use hyper_util::client::legacy::connect::HttpConnector;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error};
use rustls::{OtherError, RootCertStore, SignatureScheme};

/// The system's certificates, or those of `SSL_CERT_FILE`. They are read at the first handshake.
static TRUSTED: LazyLock<(Vec<CertificateDer<'static>>, RootCertStore)> = LazyLock::new(|| {
    let (certificates, mut roots) =
        (rustls_native_certs::load_native_certs().certs, RootCertStore::empty());
    roots.add_parsable_certificates(certificates.iter().cloned());
    (certificates, roots)
});

pub(super) fn with_tls(mut connector: HttpConnector) -> HttpsConnector<HttpConnector> {
    static CONFIG: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
        #[allow(deprecated, reason = "the other provider takes minutes to build")]
        let provider = crypto::ring::default_provider();
        let check = Arc::new(ServerCheck(provider.signature_verification_algorithms));
        let builder = ClientConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .expect("ring has the ciphers of the usual versions");
        Arc::new(builder.dangerous().with_custom_certificate_verifier(check).with_no_client_auth())
    });
    connector.enforce_http(false);
    HttpsConnector::from((connector, Arc::clone(&CONFIG)))
}

/// rustls's own check, but that a server may show the very certificate that is trusted, as it may
/// to curl and Go. `openssl req -x509` marks one as an authority, which rustls refuses of a server.
#[derive(Debug)]
struct ServerCheck(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for ServerCheck {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let (parsed, (trusted, roots)) = (ParsedCertificate::try_from(shown)?, &*TRUSTED);
        match verify_server_cert_signed_by_trust_anchor(&parsed, roots, chain, now, self.0.all) {
            // Its dates have been checked by then.
            Err(Error::InvalidCertificate(CertificateError::Other(_)))
                if trusted.contains(shown) => {}
            Err(Error::InvalidCertificate(
                CertificateError::Other(_) | CertificateError::UnknownIssuer,
            )) => {
                let advice = "its certificate is not trusted; SSL_CERT_FILE can name one that is";
                return Err(Error::Other(OtherError(Arc::new(io::Error::other(advice)))));
            }
            checked => checked?,
        }
        verify_server_name(&parsed, name).map(|()| ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, shown, signed, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, shown, signed, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
