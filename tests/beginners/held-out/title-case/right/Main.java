import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        String line = sc.nextLine();
        String[] words = line.split(" ");
        String result = "";
        for (String w : words) {
            String head = w.substring(0, 1);
            head = head.toUpperCase();
            result += head + w.substring(1) + " ";
        }
        System.out.println(result.trim());
    }
}
