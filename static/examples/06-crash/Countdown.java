public class Countdown {
    public static void main(String[] args) {
        String[] words = {"lift-off", "one", "two", "three"};
        int said = 0;
        for (int i = words.length; i >= 0; i--) {
            System.out.println(words[i]);
            said++;
        }
        assert said == words.length;
    }
}
