import java.util.Scanner;

public class Main
{
    public static boolean hasDigit(String s)
    {
        boolean found = false;
        for (int i = 0; i < s.length(); i++)
        {
            if (Character.isDigit(s.charAt(i)))
            {
                found = true;
            }
        }
        return found;
    }

    public static void main(String[] args)
    {
        Scanner sc = new Scanner(System.in);
        System.out.println("New password (at least 8 characters, one digit):");
        String pw = sc.nextLine();
        if (pw.length() >= 8 && hasDigit(pw))
        {
            System.out.println("Password accepted");
        }
        else
        {
            System.out.println("Password too weak");
        }
    }
}
