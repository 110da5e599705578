package dev.workboard.query;

import dev.workboard.domain.Json;

/** An answer that is already serialised. The bytes are shared between callers, so nobody may change them. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record PreparedJson(byte[] bytes) {
    public static PreparedJson of(Object answer) {
        return answer instanceof PreparedJson prepared
                ? prepared
                : new PreparedJson(Json.MAPPER.writeValueAsBytes(answer));
    }
}
