<?php

// A sign-up form that cleans a name and refuses blank and look-alike ones. Needs pdo_sqlite.
//
//     SIGN_UP_DB=users.sqlite php -d extension=/path/to/u8x.so -S localhost:8000 examples/sign-up/index.php

declare(strict_types=1);

require __DIR__ . '/Registry.php';

$message = 'Choose a name.';
if (is_string($_POST['name'] ?? null)) {
    $registry = new Registry(new PDO('sqlite:' . (getenv('SIGN_UP_DB') ?: 'users.sqlite')));
    try {
        $message = 'Welcome, ' . $registry->add($_POST['name']) . '!';
    } catch (DomainException $refusal) {
        http_response_code(422);
        $message = $refusal->getMessage();
    }
}
// Sanitized text still has to be escaped.
?>
<!DOCTYPE html>
<meta charset="utf-8">
<title>Sign up</title>
<p><?= htmlspecialchars($message, ENT_QUOTES, 'UTF-8') ?></p>
<form method="post">
    <label>Name <input name="name" required></label>
    <button>Sign up</button>
</form>
