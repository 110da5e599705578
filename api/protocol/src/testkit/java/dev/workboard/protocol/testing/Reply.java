package dev.workboard.protocol.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Text;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An answer, with the HTTP status that goes with it. */
public record Reply(int status, String text) {
    public JsonNode json() {
        return JsonMapper.shared().readTree(text);
    }

    public JsonNode ok() {
        assertThat(status).as(text).isEqualTo(200);
        return json();
    }

    /** Asserts that the call was refused for this {@code Refusal.Reason} or {@code RequestFault}. */
    public Reply refused(Enum<?> reason) {
        assertThat(json().at("/error/details/reason").asString("")).as(text).isEqualTo(Text.word(reason));
        return this;
    }

    /** Asserts that the refusal blames this parameter. */
    public Reply about(String parameter) {
        assertThat(json().at("/error/details/parameter").asString("")).as(text).isEqualTo(parameter);
        return this;
    }

    /** Asserts that the refusal's message names these things, such as a limit or a setting. */
    public Reply naming(String... data) {
        assertThat(message()).contains(data);
        return this;
    }

    public String message() {
        return json().at("/error/message").asString();
    }
}
