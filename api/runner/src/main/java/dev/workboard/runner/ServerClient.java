package dev.workboard.runner;

import dev.workboard.concurrent.Backoff;
import dev.workboard.domain.Json;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.workers.fleet.Sync;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** A runner's calls to its server. It keeps its connections open, and only ever dials out. */
public final class ServerClient {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);
    private static final Duration SYNC_LIMIT = Duration.ofSeconds(20);
    private static final Duration TRANSFER_LIMIT = Duration.ofMinutes(10);
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(400), Duration.ofSeconds(5));

    /** The server has understood a call and said no, so a repeat would not help. */
    static final class Refused extends IOException {
        final int status;
        final String reason;

        Refused(int status, JsonNode error) {
            super(error.path("message").asString());
            this.status = status;
            reason = error.at("/details/reason").asString("");
        }
    }

    private final HttpClient http;
    private final String url;
    private final String token;

    public ServerClient(HttpClient http, String url, String token) {
        this.http = http;
        this.url = url;
        this.token = token;
    }

    /** Makes a client that trusts the certificates in a PEM file, or the system's if there is none. */
    public static HttpClient httpClient(@Nullable String certificates) {
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_LIMIT);
        if (certificates == null) {
            return builder.build();
        }
        try (InputStream pem = Files.newInputStream(Path.of(certificates))) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                trusted.setCertificateEntry("entry" + trusted.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trust.getTrustManagers(), null);
            return builder.sslContext(tls).build();
        } catch (IOException | GeneralSecurityException e) {
            throw new SetupException(
                    "SSL_CERT_FILE must name a file of certificates in PEM: "
                            + (e instanceof IOException unread ? DataFolder.why(unread) : e.getMessage()) + ".",
                    e);
        }
    }

    /** Reports, and waits for orders. Cancelling the answer hangs up. */
    public CompletableFuture<Sync.Orders> sync(Sync.Report report, int waitSeconds) {
        return send(
                "sync",
                Json.MAPPER.<ObjectNode>valueToTree(report).put("waitSeconds", waitSeconds),
                Sync.Orders.class,
                SYNC_LIMIT);
    }

    /** Makes a call until it is answered or refused, for as long as it is wanted. */
    <T> T callWithRetry(String method, Object params, Class<T> answer, BooleanSupplier wanted) throws IOException {
        for (int failures = 1; wanted.getAsBoolean(); failures++) {
            try {
                return send(method, params, answer, TRANSFER_LIMIT).join();
            } catch (CompletionException e) {
                if (e.getCause() instanceof Refused refused) {
                    throw refused;
                }
                pause(failures);
            }
        }
        throw new IOException("The run is over.");
    }

    /** Waits longer after each failure, and a random part of that, so that a fleet does not come back all at once. */
    static void pause(int failures) {
        long longest = BACKOFF.after(failures).toMillis();
        LockSupport.parkNanos(Duration.ofMillis(ThreadLocalRandom.current().nextLong(longest / 2, longest))
                .toNanos());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // hanging up cannot fail
    private <T> CompletableFuture<T> send(String method, Object params, Class<T> answer, Duration limit) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/rpc/workboard.runners." + method))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(params)))
                .build();
        CompletableFuture<HttpResponse<byte[]>> exchange =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        // A request's own timeout would not cover an answer that stops halfway.
        CompletableFuture<T> read =
                exchange.thenApply(response -> read(response, answer)).orTimeout(limit.toSeconds(), TimeUnit.SECONDS);
        read.whenComplete((answered, failure) -> exchange.cancel(true));
        return read;
    }

    /** A newer server may answer with more than this runner knows. */
    private static <T> T read(HttpResponse<byte[]> response, Class<T> answer) {
        int status = response.statusCode();
        if (status == HttpURLConnection.HTTP_OK) {
            return Json.MAPPER
                    .readerFor(answer)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(response.body());
        }
        JsonNode error =
                response.headers().firstValue("Content-Type").orElse("").startsWith("application/json")
                        ? Json.MAPPER.readTree(response.body()).path("error")
                        : MissingNode.getInstance();
        throw new CompletionException(
                status < HttpURLConnection.HTTP_INTERNAL_ERROR && error.has("message")
                        ? new Refused(status, error)
                        : new IOException(error.path("message").asString("it answered with HTTP " + status)));
    }
}
