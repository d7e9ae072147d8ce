import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class PalindromeTest {
    @Test
    void palindromes() {
        assertTrue(Palindrome.readsBothWays("level"));
        assertTrue(Palindrome.readsBothWays("noon"));
    }

    @Test
    void otherWords() {
        assertFalse(Palindrome.readsBothWays("darn"));
        assertFalse(Palindrome.readsBothWays("that"));
    }
}
