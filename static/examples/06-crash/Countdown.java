public class Countdown {
    public static void main(String[] args) {
        String[] words = {"lift-off", "one", "two", "three"};
        for (int said = 0; said < words.length; said++) {
            int next = words.length - said;
            System.out.println(words[next]);
        }
    }
}
