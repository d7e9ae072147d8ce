import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Type a line: ");
        String s = sc.nextLine();
        int upper = 0, lower = 0, digits = 0;

        for (char c : s.toCharArray()) {
            if (c >= 'A' && c <= 'Z') {
                upper++;
            } else if (c >= 'a' && c <= 'z') {
                upper++;
            } else if (c >= 0 && c <= 9) {
                digits++;
            }
        }
        System.out.println("Upper case: " + upper);
        System.out.println("Lower case: " + lower);
        System.out.println("Digits: " + digits);
    }
}
