import java.util.Scanner;

public class Main {
    public String swapCase(String s) {
        String out = "";
        for (int i = 0; i < s.length(); i++) {
            char c = s.charAt(i);
            if (Character.isUpperCase(c)) {
                c = Character.toLowerCase(c);
            }
            if (Character.isLowerCase(c)) {
                c = Character.toUpperCase(c);
            }
            out = out + c;
        }
        return out;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Text: ");
        String text = sc.nextLine();
        System.out.println("Swapped: " + swapCase(text));
    }
}
