import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class AnswerTest {
    @Test
    void givesTheResultThatWasChosen() throws Exception {
        assertEquals(/* expected */, /* actual */);
    }
}
