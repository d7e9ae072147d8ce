import java.util.Scanner;

class Book {
    String title;
    String author;
    int pages;

    Book(String title, String author, int pages) {
        title = this.title;
        author = this.author;
        this.pages = pages;
    }

    public String toString() {
        return title + " by " + author + " (" + pages + " pages)";
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Title: ");
        String t = sc.nextLine();
        System.out.print("Author: ");
        String a = sc.nextLine();
        System.out.print("Pages: ");
        int p = Integer.parseInt(sc.nextLine());
        System.out.println(new Book(t, a, p));
    }
}
