package dev.workboard.workers.network;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;

/** The authorities that this machine trusts: Java's, the system's, and those that the usual variables name. */
record TrustedCertificates(Set<Certificate> certificates) {
    private static final List<String> SYSTEM_BUNDLES =
            List.of("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt");

    static TrustedCertificates of(Map<String, String> environment) throws IOException, GeneralSecurityException {
        TrustManagerFactory java = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        java.init((KeyStore) null);
        Set<Certificate> all =
                new LinkedHashSet<>(List.of(((X509TrustManager) java.getTrustManagers()[0]).getAcceptedIssuers()));
        for (Path bundle : Stream.concat(
                        SYSTEM_BUNDLES.stream(),
                        EgressProxy.TRUST_VARIABLES.stream().flatMap(name -> Stream.ofNullable(environment.get(name))))
                .distinct()
                .map(Path::of)
                .filter(Files::isRegularFile)
                .toList()) {
            try (InputStream pem = Files.newInputStream(bundle)) {
                all.addAll(CertificateFactory.getInstance("X.509").generateCertificates(pem));
            }
        }
        return new TrustedCertificates(all);
    }

    KeyStore asKeyStore() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate : certificates) {
            store.setCertificateEntry("entry" + store.size(), certificate);
        }
        return store;
    }

    String asPemWith(Certificate another) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter pem = new JcaPEMWriter(text)) {
            pem.writeObject(another);
            for (Certificate certificate : certificates) {
                pem.writeObject(certificate);
            }
        }
        return text.toString();
    }
}
