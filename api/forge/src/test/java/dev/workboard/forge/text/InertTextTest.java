package dev.workboard.forge.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InertTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "@team",
                "(@team/all)",
                "_x_@team",
                "Fixes #12",
                "closes acme/app#12",
                "fixes GH-12",
                "resolves !12",
                "&#64;team",
                "&commat;team",
                "<!-- workboard:done -->",
                "![](https://example.com/pixel)",
                "Closes: https://github.com/acme/app/issues/12",
                "#**12**"
            })
    void whatWouldActOnAForgeIsBrokenInvisibly(String text) {
        String inert = InertText.markdown(text);

        assertThat(inert).contains("\u2060");
        assertThat(inert.replace("\u2060", "")).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# Title",
                "Signed-off-by: Bot (bot@example.com)",
                "https://example.com/a#part",
                "a && b, a < b!",
                "Fix the parser in C#"
            })
    void otherTextStaysAsItIs(String text) {
        assertThat(InertText.markdown(text)).isEqualTo(text);
    }
}
