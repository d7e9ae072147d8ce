// Repair: Change `c == 'a' || c == 'e' || c == 'o' || c == 'u'` to `c == 'a' || c == 'e' || c == 'o' || c == 'u' || c == 'i'`.
public class Alternative {
    static int vowels(String word) {
        int count = 0;
        for (char c : word.toCharArray()) {
            if (c == 'a' || c == 'e' || c == 'o' || c == 'u') count++;
        }
        return count;
    }

    public static void main(String[] args) {
        assert vowels("mississippi") == 4;
        assert vowels("sequoia") == 5;
        assert vowels("jazzy") == 1;
    }
}
