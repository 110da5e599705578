package dev.workboard.workers.network;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/**
 * Lets the proxy speak TLS in the name of a sandbox's providers, so that it can add their keys to its requests. Only that sandbox trusts the
 * authority, whose own key is dropped as soon as it has signed this one certificate.
 */
record ProviderCertificate(X509Certificate authority, KeyStore keys) {
    static final String PASSWORD = "unused";

    private static final X500Name AUTHORITY = new X500Name("CN=Workboard sandbox");

    static ProviderCertificate forHosts(List<String> hosts) throws IOException, GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair signer = generator.generateKeyPair();
        KeyPair server = generator.generateKeyPair();
        JcaX509ExtensionUtils ids = new JcaX509ExtensionUtils();
        X509Certificate authority = signed(
                draft(AUTHORITY, signer)
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                        .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign))
                        .addExtension(
                                Extension.subjectKeyIdentifier,
                                false,
                                ids.createSubjectKeyIdentifier(signer.getPublic())),
                signer);
        GeneralName[] names = hosts.stream().map(ProviderCertificate::nameOf).toArray(GeneralName[]::new);
        X509Certificate leaf = signed(
                draft(new X500Name("CN=Workboard proxy"), server)
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                        .addExtension(
                                Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                        .addExtension(
                                Extension.authorityKeyIdentifier,
                                false,
                                ids.createAuthorityKeyIdentifier(signer.getPublic())),
                signer);
        KeyStore keys = KeyStore.getInstance("JKS");
        keys.load(null, null);
        keys.setKeyEntry("proxy", server.getPrivate(), PASSWORD.toCharArray(), new X509Certificate[] {leaf, authority});
        return new ProviderCertificate(authority, keys);
    }

    private static GeneralName nameOf(String host) {
        String bare = host.replaceAll("[\\[\\]]", "");
        return new GeneralName(IPAddress.isValid(bare) ? GeneralName.iPAddress : GeneralName.dNSName, bare);
    }

    @SuppressWarnings("JavaUtilDate") // the library takes no other kind
    private static X509v3CertificateBuilder draft(X500Name subject, KeyPair owner) {
        Instant now = Instant.now();
        return new JcaX509v3CertificateBuilder(
                AUTHORITY,
                new BigInteger(64, ThreadLocalRandom.current()),
                Date.from(now.minus(Duration.ofDays(1))),
                Date.from(now.plus(Duration.ofDays(365))),
                subject,
                owner.getPublic());
    }

    private static X509Certificate signed(X509v3CertificateBuilder draft, KeyPair signer)
            throws GeneralSecurityException {
        try {
            return new JcaX509CertificateConverter()
                    .getCertificate(
                            draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer.getPrivate())));
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
