package dev.workboard.projection;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Fix the LOG-IN page! | fix the log in page
            Crème brûlée         | creme brulee
            Łódź, Straße         | lodz strasse
            ＡＢＣ１２３          | abc123
            修复登录bug           | 修 复 登 录 bug
            """)
    void caseWidthAndAccentsDoNotCountAndUnspacedScriptsSplitByCharacter(String text, String words) {
        assertThat(Tokenizer.of(text)).isEqualTo(words);
    }
}
