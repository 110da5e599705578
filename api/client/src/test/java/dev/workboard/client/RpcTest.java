package dev.workboard.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.domain.access.AccessKey;
import dev.workboard.protocol.AllOperations;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RpcTest {
    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text);
    }

    @Test
    void whatOnlyANewerServerKnowsIsPassedOver() {
        JsonNode answer = json("""
                {"holds": [{"reason": "full_moon", "message": "Wait.", "phase": 3}], "weather": "fine"}""");

        assertThat(Rpcs.EXPLAIN.read(answer).holds()).singleElement().satisfies(hold -> {
            assertThat(PlainText.word(hold.reason())).isEqualTo("unknown");
            assertThat(hold.message()).isEqualTo("Wait.");
        });
    }

    @Test
    void anAbsentListIsEmptyUnlessItsAbsenceMeansSomething() {
        AccessKey key = Rpc.read(json("{\"name\": \"laptop\"}"), AccessKey.class);

        assertThat(key.scopes()).isEmpty();
        assertThat(key.boards()).isNull();
    }

    @Test
    void anAnswerOfAnotherShapeFailsAsACommandDoes() {
        assertThatThrownBy(() -> Rpcs.BOARDS.read(json("{}"))).isInstanceOf(CommandFailure.class);
    }

    @Test
    void everyListedMethodIsInTheCatalog() throws IllegalAccessException {
        for (var constant : Rpcs.class.getFields()) {
            String method = ((Rpc<?>) constant.get(null)).method();
            assertThat(AllOperations.DECLARED.isMethod(method)).as(method).isTrue();
        }
    }
}
