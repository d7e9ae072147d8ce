import java.util.Scanner;

public class Main {
    static String capitalise(String word) {
        String first = word.substring(0, 1).toUpperCase();
        String rest = word.substring(1).toLowerCase();
        return first + rest;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.println("Type the headline:");
        String[] words = sc.nextLine().split(" ");
        StringBuilder sb = new StringBuilder();
        for (String w : words) {
            if (sb.length() > 0) sb.append(" ");
            sb.append(capitalise(w));
        }
        System.out.println(sb);
    }
}
