import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        System.out.print("Choose a password: ");
        String pw = scanner.nextLine();
        boolean hasDigit = false;
        boolean hasUpper = false;

        for (int i = 0; i < pw.length(); i++) {
            char c = pw.charAt(i);
            if (Character.isDigit(c)) {
                hasDigit = true;
            }
            if (Character.isUpperCase(c)) {
                hasUpper = true;
            }
        }

        if (pw.length() < 8) System.out.println("Too short");
        if (!hasDigit) System.out.println("Needs a digit");
        if (!hasUpper) System.out.println("Needs a capital letter");
        if (pw.length() >= 8 && hasDigit && hasUpper) System.out.println("Password accepted");
    }
}
