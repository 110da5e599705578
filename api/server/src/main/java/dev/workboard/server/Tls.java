package dev.workboard.server;

import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** Puts TLS before a port, if the settings give a certificate. */
final class Tls {
    private final @Nullable SSLContext context;

    Tls(Settings.Tls settings) {
        try {
            context = settings.certificate() == null || settings.key() == null
                    ? null
                    : SslBundle.of(new PemSslStoreBundle(
                                    PemSslStoreDetails.forCertificate(Files.readString(Path.of(settings.certificate())))
                                            .withPrivateKey(Files.readString(Path.of(settings.key()))),
                                    null))
                            .createSslContext();
        } catch (IOException | RuntimeException e) {
            throw new SetupException(
                    "Cannot use " + settings.certificate() + " and " + settings.key() + " for TLS: "
                            + (e instanceof IOException unread
                                    ? DataFolder.why(unread)
                                    : "they must be a certificate chain and its unencrypted key, in PEM")
                            + ".",
                    e);
        }
    }

    boolean on() {
        return context != null;
    }

    void secure(ServerConnector connector) {
        if (context != null) {
            SslContextFactory.Server factory = new SslContextFactory.Server();
            factory.setSslContext(context);
            HttpConnectionFactory http = connector.getConnectionFactory(HttpConnectionFactory.class);
            http.getHttpConfiguration().addCustomizer(new SecureRequestCustomizer(false)); // the client checks the name
            connector.addFirstConnectionFactory(new SslConnectionFactory(factory, http.getProtocol()));
        }
    }
}
