import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.println("Write a line of text:");
        String str = sc.nextLine();
        int spaces = 0;
        for (int i = 0; i < str.length; i++) {
            if (str[i] == ' ') {
                spaces++;
            }
        }
        System.out.println("Spaces: " + spaces);
        System.out.println("Other characters: " + (str.length() - spaces));
    }
}
