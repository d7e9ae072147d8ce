import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Email address: ");
        String email = in.nextLine().trim();
        int at = email.indexOf('@');

        if (at == -1) {
            System.out.println("That is not an email address.");
        } else {
            System.out.println("User: " + email.substring(0, at - 1));
            System.out.println("Domain: " + email.substring(at + 1));
        }
    }
}
