package dev.workboard.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.workboard.domain.Json;
import dev.workboard.node.config.Webhook;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Signs and posts one message. It follows no redirect, and reads no answer beyond its status. */
final class WebhookClient {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private record Body(String type, String timestamp, WebhookMessage.Data data) {}

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build();

    /** Completes with why the endpoint did not take the message, if it did not. */
    CompletableFuture<Optional<SendFailure>> send(Webhook endpoint, WebhookMessage message) {
        byte[] body = Json.MAPPER.writeValueAsBytes(
                endpoint.format() == Webhook.Format.SLACK
                        ? SlackMessage.of(message)
                        : new Body(
                                message.type(),
                                Instant.ofEpochMilli(message.at()).toString(),
                                message.data()));
        long sentAt = Instant.now().getEpochSecond();
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(endpoint.url()))
                .timeout(PATIENCE)
                .header("Content-Type", "application/json")
                .header("webhook-id", message.id())
                .header("webhook-timestamp", Long.toString(sentAt))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        endpoint.key().ifPresent(key -> request.header("webhook-signature", sign(key, message.id(), sentAt, body)));
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofInputStream())
                .handle((response, failure) -> {
                    if (failure != null) {
                        Throwable cause = requireNonNullElse(failure.getCause(), failure);
                        return Optional.of(new SendFailure(
                                cause instanceof HttpTimeoutException
                                        ? "It did not answer within " + PATIENCE.toSeconds() + " seconds."
                                        : "It cannot be reached ("
                                                + cause.getClass().getSimpleName() + ")."));
                    }
                    try (InputStream unread = response.body()) {
                        return response.statusCode() / 100 == 2
                                ? Optional.empty()
                                : Optional.of(SendFailure.of(response));
                    } catch (IOException e) {
                        return Optional.of(new SendFailure("Its answer broke off."));
                    }
                });
    }

    private static String sign(byte[] key, String id, long sentAt, byte[] body) {
        try {
            return new com.standardwebhooks.Webhook(key).sign(id, sentAt, new String(body, UTF_8));
        } catch (WebhookSigningException | EmptyWebhookSecretException e) {
            throw new IllegalStateException("the settings admit only keys that can sign", e);
        }
    }
}
