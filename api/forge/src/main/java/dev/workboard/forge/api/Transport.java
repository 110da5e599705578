package dev.workboard.forge.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.workers.network.OutboundHttp;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.InputStreamResponseListener;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.StringRequestContent;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/** Sends HTTP requests as the machine's own programs do. It follows no redirect, so that a token reaches only the host that it was meant for. */
public final class Transport implements AutoCloseable {
    private static final int LARGEST_ANSWER = 16 << 20;
    private static final long LARGEST_LOG = 256L << 20;

    record Answer(int status, HttpFields headers, String body) {
        Optional<String> header(String name) {
            return Optional.ofNullable(headers.get(name));
        }
    }

    private interface BodyReader {
        String read(InputStream body) throws IOException;
    }

    private final Map<String, String> environment;
    private final Duration patience;
    private @Nullable HttpClient client;

    public Transport(Map<String, String> environment, Duration patience) {
        this.environment = environment;
        this.patience = patience;
    }

    /** The client and its threads start only when a forge is first used. */
    private synchronized HttpClient client() throws IOException {
        if (client == null) {
            HttpClient fresh = new HttpClient();
            OutboundHttp.configure(fresh, environment);
            fresh.setFollowRedirects(false);
            fresh.setHttpCookieStore(new HttpCookieStore.Empty());
            fresh.setUserAgentField(new HttpField(HttpHeader.USER_AGENT, "Workboard"));
            LifeCycle.start(fresh);
            fresh.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
            client = fresh;
        }
        return client;
    }

    Answer send(String method, String url, Map<String, String> headers, @Nullable String json) throws IOException {
        return exchange(method, url, headers, json, body -> {
            byte[] bytes = body.readNBytes(LARGEST_ANSWER + 1);
            if (bytes.length > LARGEST_ANSWER) {
                throw new IOException("its answer has more than " + (LARGEST_ANSWER >> 20) + " MiB");
            }
            return new String(bytes, UTF_8);
        });
    }

    /** Gets a text of any length, and keeps its last bytes. */
    Answer tail(String url, Map<String, String> headers, int bytes) throws IOException {
        return exchange("GET", url, headers, null, body -> {
            byte[] before = new byte[0];
            byte[] last = body.readNBytes(bytes);
            for (long read = 0; last.length == bytes && read < LARGEST_LOG; read += bytes) {
                before = last;
                last = body.readNBytes(bytes);
            }
            byte[] both = ByteBuffer.allocate(before.length + last.length)
                    .put(before)
                    .put(last)
                    .array();
            return new String(both, Math.max(0, both.length - bytes), Math.min(both.length, bytes), UTF_8);
        });
    }

    private Answer exchange(
            String method, String url, Map<String, String> headers, @Nullable String json, BodyReader reader)
            throws IOException {
        Request request = client().newRequest(url)
                .method(method)
                .timeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .headers(fields -> headers.forEach(fields::put));
        if (json != null) {
            request.body(new StringRequestContent("application/json", json, UTF_8));
        }
        try (InputStreamResponseListener listener = new InputStreamResponseListener()) {
            request.send(listener);
            Response response = listener.get(patience.toMillis(), TimeUnit.MILLISECONDS);
            return new Answer(response.getStatus(), response.getHeaders(), reader.read(listener.getInputStream()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the request was interrupted");
        } catch (TimeoutException | ExecutionException e) {
            throw new IOException(reasonOf(e instanceof ExecutionException ? requireNonNull(e.getCause()) : e), e);
        }
    }

    /** Jetty's own words for a lost connection describe its objects, and differ each time. */
    private String reasonOf(Throwable failure) {
        if (failure instanceof TimeoutException) {
            return "it did not answer within " + patience.toSeconds() + " seconds";
        }
        return failure instanceof EOFException || failure.getMessage() == null
                ? "the connection was lost"
                : failure.getMessage();
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            LifeCycle.stop(client);
            client = null;
        }
    }
}
